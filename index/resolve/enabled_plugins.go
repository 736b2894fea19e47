package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// officialMarket is the name of Anthropic's plugin marketplace, which Claude Code knows without any setting that declares it.
const officialMarket, officialAddress = "claude-plugins-official", "https://github.com/anthropics/claude-plugins-official"

// notMarkets are the words that can follow the @ in a key of enabledPlugins without naming a marketplace.
var notMarkets = []string{"", "inline", "skills-dir", "synced", "builtin"}

// pluginFinder finds the plugins that a repository's settings enable.
type pluginFinder struct {
	Supply
	own *Catalog
	// local holds the repository's own plugins, and those installed in the home folder.
	local []*extensionGroup
	used  map[*Catalog]bool
}

func newPluginFinder(own, home *Catalog, supply Supply) *pluginFinder {
	s := &pluginFinder{Supply: supply, own: own, used: map[*Catalog]bool{}}
	for _, catalog := range []*Catalog{own, cmp.Or(home, &Catalog{})} {
		for _, g := range catalog.groups {
			if g.Type == model.PluginContext {
				s.local = append(s.local, g)
			}
		}
	}
	return s
}

// Needs returns the other repositories that supply a marketplace or plugin which this repository's settings enable. home may be nil.
func (c *Catalog) Needs(home *Catalog, supply Supply) []Supplier {
	s, top, personal := newPluginFinder(c, home, supply), c.topProject(), home.personalProject()
	for _, g := range c.groups {
		if g.Type == model.ProjectContext && (g == top || len(g.Settings) > 0) {
			s.findEnabledPlugins(g, settingsFilesForProject(g, top, personal))
		}
	}
	return slices.DeleteFunc(slices.Clone(supply.Suppliers), func(supplier Supplier) bool { return !s.used[supplier.Catalog] })
}

func (c *Catalog) topProject() *extensionGroup {
	return c.findGroup(func(g *extensionGroup) bool { return g.Type == model.ProjectContext && g.Dir == "." })
}

func (c *Catalog) personalProject() *extensionGroup {
	return c.findGroup(func(g *extensionGroup) bool { return g.Type == model.ProjectContext && g.Personal })
}

func (c *Catalog) findGroup(matches func(*extensionGroup) bool) *extensionGroup {
	if c != nil {
		if at := slices.IndexFunc(c.groups, matches); at >= 0 {
			return c.groups[at]
		}
	}
	return nil
}

// enabledPlugins holds the plugins that the settings of one Claude Code session enable.
type enabledPlugins struct {
	plugins []*extensionGroup
	absent  []model.AbsentPlugins
	faults  fault.List

	pluginFinder *pluginFinder
	applied      settingsFiles
	tried        map[string]bool
}

func (s *pluginFinder) findEnabledPlugins(project *extensionGroup, applied settingsFiles) *enabledPlugins {
	e := &enabledPlugins{pluginFinder: s, applied: applied, tried: map[string]bool{}}
	for _, plugin := range s.local {
		if on, _ := applied.isPluginEnabled(plugin); on && (plugin.Host == nil || plugin.Host == project.Root) {
			_, origin, _ := strings.Cut(cmp.Or(plugin.Keys...), "@")
			e.addWithDependencies(plugin, origin)
		}
	}
	for _, file := range applied {
		for _, entry := range file.Root.Get("enabledPlugins").Pairs() {
			if value, in := applied.effectiveValue("enabledPlugins", entry.Key); value == "true" && in == file.Path {
				// A fault in the home folder's settings is reported when the home folder is read, not again for each
				// repository.
				report := func(string, string, ...any) {}
				if slices.Contains(s.own.Settings, file) {
					report = func(rule, format string, args ...any) {
						e.faults.AddAbout(rule, entry.Key, file.Path, entry.Line, format, args...)
					}
				}
				e.enablePluginByKey(entry.Key, report)
			}
		}
	}
	return e
}

// addWithDependencies enables a plugin and the plugins that it depends on. A dependency that names no marketplace comes from the same
// marketplace as the plugin.
func (e *enabledPlugins) addWithDependencies(plugin *extensionGroup, origin string) {
	if plugin == nil || slices.Contains(e.plugins, plugin) {
		return
	}
	e.plugins = append(e.plugins, plugin)
	for _, key := range plugin.dependencies {
		if !strings.Contains(key, "@") {
			key += "@" + origin
		}
		if value, _ := e.applied.effectiveValue("enabledPlugins", key); value == "" {
			e.enablePluginByKey(key, func(string, string, ...any) {})
		}
	}
}

func (e *enabledPlugins) enablePluginByKey(key string, report func(rule, format string, args ...any)) {
	name, origin, _ := strings.Cut(key, "@")
	if e.tried[key] || slices.Contains(notMarkets, origin) {
		return
	}
	e.tried[key] = true
	if at := slices.IndexFunc(e.pluginFinder.local, func(g *extensionGroup) bool { return slices.Contains(g.Keys, key) }); at >= 0 {
		e.addWithDependencies(e.pluginFinder.local[at], origin)
		return
	}
	declared := e.declaredMarketplaceAddress(origin)
	m := e.pluginFinder.findMarketplace(origin, declared)
	if m == nil {
		e.recordMissingPlugin(model.AbsentPlugins{Marketplace: origin, Source: declared}, name)
		return
	}
	if m.refused { // its own file has the finding
		return
	}
	present := m.currentPluginName(name)
	from, listed := m.entries[present]
	switch {
	case !listed:
		report(fault.GonePlugin, "%s is enabled, but the marketplace %s has no such plugin, so nothing loads for it.", key, m.name)
		return
	case present != name:
		report(fault.RenamedPlugin, "The marketplace %s has renamed %s. Enable %s@%s in its place.", m.name, name, present, origin)
	}
	if value, _ := e.applied.effectiveValue("enabledPlugins", present+"@"+origin); value == "false" {
		return
	}
	if folder := m.unfetched[present]; folder != "" {
		e.recordMissingPlugin(model.AbsentPlugins{Marketplace: origin, Unfetched: folder}, present)
	} else if !from.Is(parse.Map) {
		e.addWithDependencies(m.plugins[present], origin)
	} else if plugin := e.pluginFinder.findPluginInOtherRepo(from); plugin != nil {
		e.addWithDependencies(plugin, origin)
	} else {
		e.recordMissingPlugin(model.AbsentPlugins{Marketplace: origin, Source: gitURLOrPathOfSource(from)}, present)
	}
}

func (e *enabledPlugins) declaredMarketplaceAddress(origin string) string {
	for _, file := range slices.Backward(e.applied) {
		declared := cmp.Or(file.Root.Get("extraKnownMarketplaces").Get(origin), file.Root.Get("additionalMarketplaces").Get(origin))
		if from := declared.Get("source"); from != nil {
			return gitURLOrPathOfSource(from)
		}
	}
	if origin == officialMarket {
		return officialAddress
	}
	return ""
}

func (e *enabledPlugins) recordMissingPlugin(where model.AbsentPlugins, name string) {
	at := slices.IndexFunc(e.absent, func(a model.AbsentPlugins) bool {
		return a.Marketplace == where.Marketplace && a.Remedy() == where.Remedy()
	})
	if at < 0 {
		at, e.absent = len(e.absent), append(e.absent, where)
	}
	e.absent[at].Plugins = append(e.absent[at].Plugins, name)
}
