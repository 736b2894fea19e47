package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

func marketplace(entries string) string {
	return file(".claude-plugin/marketplace.json", `{"name": "shop", "owner": {"name": "Ann"}, "plugins": [
  `+entries+`
]}`)
}

const kitEntry = `{"name": "kit", "source": "./kit"}`

var (
	basePlugin    = file("base/.claude-plugin/plugin.json", `{"name": "base"}`)
	callsIntoBase = examplePluginCommand("", "Run Skill(base:notes).") + basePlugin +
		definition("base/skills/notes/SKILL.md", describes, "List the commits.")
	callsSharedSkill = command("ship", "Invoke the ´write-notes´ skill.") +
		definition(".agents/skills/write-notes/SKILL.md", describes, "List the commits.")
	kitVersion2 = file("kit/.claude-plugin/plugin.json", `{"name": "kit", "version": "2.0.0"}`)
)

// dependencyRules are about what is in the repository, but does not reach those who need it.
var dependencyRules = []rule{{
	id: "undeclared-plugin", severity: model.Note, title: "A plugin calls into another that it does not depend on",
	explanation: "The call works only for those who happen to have both plugins. List the other under ´dependencies´ in " +
		"´plugin.json´. Each calling plugin gets one note.",
	failing: kitPlugin + callsIntoBase,
	passing: file("kit/.claude-plugin/plugin.json", `{"name": "kit", "dependencies": ["base"]}`) + callsIntoBase,
	check:   undeclaredPlugins,
}, {
	id: "unloaded-target", severity: model.Note, title: "A call's target lies where Claude Code does not look", gathered: true,
	explanation: "The caller loads, but its target is kept only for other assistants, as when a skill was not mirrored from " +
		"´.agents/skills´. Link the target into ´.claude´, or give the path of its file.",
	failing: callsSharedSkill,
	passing: callsSharedSkill + link(".claude/skills", "../.agents/skills"),
	check: func(c *pass) {
		c.eachCallByName(func(from, to *model.Item, edge model.Edge) {
			// A name that merely stands in a list may mean something else.
			plain := edge.Declared || containsAny(edge.Sentence, []string{"skill", "Skill", "/" + edge.Target})
			if to.ForOthers() && plain {
				c.reportAt(to.Name, from.ID, edge.Path, edge.Line, "It %s %s, but Claude Code does not load %s.",
					verbs[edge.Type], edge.Target, to.Path)
			}
		})
	},
}, {
	id: fault.TwoVersions, severity: model.Note, title: "A plugin and its marketplace entry give different versions",
	explanation: "The version in ´plugin.json´ wins, so raising only the entry's gives nobody the update. Keep the version in one place.",
	failing:     kitVersion2 + marketplace(`{"name": "kit", "source": "./kit", "version": "1.9.0"}`),
	passing:     kitVersion2 + marketplace(kitEntry),
	fix:         fix{"Raises an entry that is behind ´plugin.json´.", raiseEntryVersion},
}, {
	id: "unlisted-plugin", severity: model.Note, title: "A plugin has no entry in the marketplace", gathered: true,
	explanation: "The marketplace offers a plugin beside it, but not this one, so it cannot be installed from there. Add an entry.",
	failing:     kitPlugin + basePlugin + marketplace(kitEntry),
	passing:     kitPlugin + basePlugin + marketplace(kitEntry+`, {"name": "base", "source": "./base"}`),
	fix:         fix{"Adds the entry.", addMarketplaceEntries},
	check:       unlistedPlugins,
}}

// eachCallByName visits the resolved calls of the skills, commands and agents that load. It leaves out a call that may give
// a file's path, since a file can be read whether or not it loads.
func (c *pass) eachCallByName(visit func(from, to *model.Item, edge model.Edge)) {
	byID := make(map[string]*model.Item, len(c.Items))
	for _, item := range c.Items {
		byID[item.ID] = item
	}
	c.forEachCallInState(model.Resolved, func(from *model.Item, edge model.Edge) {
		to := byID[edge.To]
		if to != nil && from.Kind.Callable() && from.Status != model.Library && !strings.Contains(edge.Sentence, path.Base(to.Path)) {
			visit(from, to, edge)
		}
	})
}

func undeclaredPlugins(c *pass) {
	dependencies := map[string][]string{}
	for _, item := range c.Items {
		if item.Kind == model.Plugin {
			dependencies[item.Name] = append(dependencies[item.Name], item.Manifest.Dependencies...)
		}
	}
	first, lacking := map[string]model.Edge{}, map[string][]string{}
	c.eachCallByName(func(from, to *model.Item, edge model.Edge) {
		if from.Plugin == "" || to.Plugin == "" || slices.Contains(lacking[from.Plugin], to.Plugin) {
			return
		}
		installed := installedWith(from, dependencies)
		if slices.ContainsFunc(to.Placements, func(p model.Placement) bool { return installed[p.Plugin] }) {
			return
		}
		if lacking[from.Plugin] == nil {
			first[from.Plugin] = edge
		}
		lacking[from.Plugin] = append(lacking[from.Plugin], to.Plugin)
	})
	for plugin, edge := range first {
		c.reportAt(plugin, edge.From, edge.Path, edge.Line, "It %s %s, from another plugin. The dependencies of %s leave out %s.",
			verbs[edge.Type], edge.Target, plugin, formatTruncatedList(lacking[plugin]))
	}
}

// installedWith returns the names of an item's plugins, and of all that they depend on.
func installedWith(item *model.Item, dependencies map[string][]string) map[string]bool {
	installed := map[string]bool{}
	var add func(plugin string)
	add = func(plugin string) {
		if name, _, _ := strings.Cut(plugin, "@"); name != "" && !installed[name] {
			installed[name] = true
			for _, dependency := range dependencies[name] {
				add(dependency)
			}
		}
	}
	for _, p := range item.Placements {
		add(p.Plugin)
	}
	return installed
}

func unlistedPlugins(c *pass) {
	eachUnlistedPlugin(c.Items, func(plugin, market *model.Item) {
		c.reportAbout(market.Name, plugin, plugin.Line, "The marketplace %s has no entry for %s.", market.Name, plugin.Name)
	})
}

func eachUnlistedPlugin(items []*model.Item, visit func(plugin, market *model.Item)) {
	listedNames, marketOf := map[string]bool{}, map[string]*model.Item{}
	for _, item := range items {
		if item.Kind == model.Marketplace {
			for _, entry := range item.Manifest.Entries {
				listedNames[entry.Name], marketOf[entry.Item] = true, item
			}
		}
	}
	marketOfFolder := map[string]*model.Item{}
	for _, item := range items {
		if market := marketOf[item.ID]; market != nil && item.Root != market.Root {
			marketOfFolder[path.Dir(item.Root)] = market
		}
	}
	for _, item := range items {
		if item.Kind != model.Plugin || !isChecked(item) || marketOf[item.ID] != nil || listedNames[item.Name] {
			continue
		}
		if market := marketOfFolder[path.Dir(item.Root)]; market != nil && item.Root != market.Root {
			visit(item, market)
		}
	}
}
