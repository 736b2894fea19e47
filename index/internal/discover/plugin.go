package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/model"
)

const pluginManifest = ".claude-plugin/plugin.json"

// declaration is a manifest, or a marketplace entry that acts as one.
type declaration struct {
	file location
	node *parse.Node
}

// plugin is one plugin while its contents are being found.
type plugin struct {
	root     *Root
	dir      location
	declared []declaration
	// onlyListedSkills is set for an entry that shares the marketplace's folder.
	onlyListedSkills bool
	// broken is the verdict on all its contents, if it cannot load.
	broken *Verdict
}

func (s *scanner) isPlugin(dir string) bool {
	_, found := s.file(realFolder(dir), pluginManifest)
	return found || s.offers[dir] != nil
}

func (s *scanner) scanPlugins(dirs []string) {
	homes := slices.Collect(maps.Keys(s.offers))
	for _, dir := range dirs {
		if s.offers[dir] == nil && s.isPlugin(dir) {
			homes = append(homes, dir)
		}
	}
	slices.Sort(homes)
	for _, dir := range homes {
		offers := s.offers[dir]
		if _, hasManifest := s.file(realFolder(dir), pluginManifest); hasManifest {
			s.hostSkillFolderPlugin(s.scanPlugin(realFolder(dir), offers, path.Base(dir)))
			continue
		}
		for i := range offers {
			s.scanPlugin(realFolder(dir), offers[i:i+1], "")
		}
	}
}

// hostSkillFolderPlugin switches on a plugin that lies in .claude/skills.
func (s *scanner) hostSkillFolderPlugin(root *Root) {
	if project, found := strings.CutSuffix(path.Dir(root.Dir), ".claude/skills"); found {
		if root.Host = s.projects[path.Clean(project)]; root.Host != nil {
			root.Keys, root.OnByDefault = append(root.Keys, root.Name+"@skills-dir"), true
		}
	}
}

// scanPlugin reads one plugin. A manifest names it; without one its first
// offer does, or else fallback.
func (s *scanner) scanPlugin(dir location, offers []offer, fallback string) *Root {
	p := &plugin{dir: dir, root: s.newRoot(Root{Type: model.PluginContext, Dir: dir.path, Name: fallback})}
	if len(offers) > 0 {
		p.root.Name = offers[0].name()
	}
	site := s.readManifest(p)
	hasManifest := site != nil
	p.onlyListedSkills = len(offers) > 0
	for _, o := range offers {
		if site == nil {
			site = s.add(model.Plugin, p.root, o.file(), p.root.Name)
			site.Node, site.Place = o.entry, o.name()
		}
		site.Entry, o.market.Offers[o.index] = cmp.Or(site.Entry, o.entry), site
		p.root.Keys = append(p.root.Keys, o.name()+"@"+o.market.Name)
		p.declared = append(p.declared, declaration{o.file(), o.entry})
		p.onlyListedSkills = p.onlyListedSkills && o.sharesRoot && o.entry.Get("skills") != nil
		if strict := o.entry.Get("strict"); hasManifest && strict.Text() == "false" && o.hasComponents() {
			const reason = "Its marketplace entry has strict: false and lists components, while the plugin has a manifest too."
			s.Faults.AddAbout(fault.InvalidManifest, o.name(), o.market.Real, strict.Line,
				"The plugin %s fails to load. %s", o.name(), reason)
			p.broken = ignored("", "The plugin fails to load. "+reason, "Remove strict: false, or the entry's components.")
		}
	}
	if site != nil {
		site.Verdict = p.broken
	}
	if p.broken == nil && len(offers) == 0 && s.inProjectPlugins(dir.path) {
		const reason = "A project's .claude/plugins is never read."
		const fix = "List the plugin in a marketplace, or move its folder into .claude/skills."
		site.Verdict, p.broken = ignored(fault.Misplaced, reason, fix), ignored("", "Its plugin does not load. "+reason, fix)
	}
	s.scanContents(p)
	return p.root
}

func (s *scanner) inProjectPlugins(dir string) bool {
	project := s.owningProject(dir)
	return project != nil && path.Dir(dir) == path.Join(project.Dir, ".claude/plugins")
}

func (s *scanner) readManifest(p *plugin) *Site {
	file, found := s.file(p.dir, pluginManifest)
	if !found {
		return nil
	}
	parsed := s.readJSON(file, fault.InvalidManifest, "the plugin fails to load")
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "skills", "commands", "agents", "hooks", "mcpServers", "outputStyles")
	p.broken = rejected(parsed)
	switch name := parsed.Root.Get("name"); {
	case name.Text() != "" && !strings.ContainsAny(name.Text(), ` @:/\`):
		p.root.Name = name.Text()
	case parsed.Err == nil:
		s.Faults.AddAbout(fault.InvalidManifest, "name", file.real, cmp.Or(name, parsed.Root).Line,
			"A plugin needs a name without spaces, @, : or slashes, and fails to load without one.")
		p.broken = ignored("", "The plugin's manifest has no valid name.", "Give it a name in kebab-case.")
	}
	p.declared = append(p.declared, declaration{file, parsed.Root})
	site := s.add(model.Plugin, p.root, file, p.root.Name)
	site.Node = parsed.Root
	return site
}
