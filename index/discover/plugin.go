package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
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
	// hasManifest is set when the first of declared is a plugin.json.
	hasManifest bool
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
		root.Host = s.projects[path.Clean(project)]
		if root.Host != nil {
			root.Keys, root.OnByDefault = append(root.Keys, root.Name+"@skills-dir"), !root.OptIn
		}
	}
}

// scanPlugin reads one plugin. Its name comes from its manifest, or else from its first marketplace entry, or else is
// fallback.
func (s *scanner) scanPlugin(dir location, offers []offer, fallback string) *Root {
	p := &plugin{dir: dir, root: s.newRoot(Root{Type: model.PluginContext, Dir: dir.path, Name: fallback})}
	if len(offers) > 0 {
		p.root.Name = offers[0].name()
	}
	site, listed := s.readManifest(p), len(offers) > 0
	p.hasManifest = site != nil
	if p.hasManifest {
		offers = s.offersBesideManifest(p, offers)
	}
	p.onlyListedSkills = len(offers) > 0
	for _, o := range offers {
		if site == nil {
			site = s.add(model.Plugin, p.root, o.file(), p.root.Name)
			site.Node, site.Place = o.entry, o.name()
		}
		site.Entry, o.market.Offers[o.index] = cmp.Or(site.Entry, o.entry), site
		p.declared = append(p.declared, declaration{o.file(), o.entry})
		p.onlyListedSkills = p.onlyListedSkills && o.sharesRoot && o.entry.Get("skills") != nil
		if o.refused != "" {
			p.broken = ignored("", "The plugin cannot be installed from its marketplace entry: "+o.refused+".", "Correct the entry.")
		} else if o.market.Verdict == nil {
			p.root.Keys = append(p.root.Keys, o.name()+"@"+o.market.Name)
		}
	}
	if site != nil {
		p.root.OptIn = cmp.Or(site.Entry.Get("defaultEnabled"), site.Node.Get("defaultEnabled")).Text() == "false"
		site.Verdict = p.broken
	}
	if p.broken == nil && !listed && s.inProjectPlugins(dir.path) {
		const reason = "A project's .claude/plugins is never read."
		const fix = "List the plugin in a marketplace, or move its folder into .claude/skills."
		site.Verdict, p.broken = ignored(fault.Misplaced, reason, fix), ignored("", "Its plugin does not load. "+reason, fix)
	}
	s.scanContents(p)
	return p.root
}

// offersBesideManifest keeps the marketplace entries that can install a plugin which has a manifest. A bad entry is dropped,
// since the plugin can be installed in other ways. But if every entry conflicts with the manifest, the plugin fails to load.
func (s *scanner) offersBesideManifest(p *plugin, offers []offer) []offer {
	const conflict = "Its marketplace entry has strict: false and lists components, while the plugin has a manifest too."
	offers = slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return o.refused != "" })
	for _, o := range offers {
		if o.conflicts() {
			s.Faults.AddAbout(fault.InvalidManifest, o.name(), o.market.Real, o.entry.Get("strict").Line,
				"The plugin %s fails to load. %s", o.name(), conflict)
		}
		listed, own := o.entry.Get("version"), p.declared[0].node.Get("version").Text()
		if listed.Text() != "" && own != "" && listed.Text() != own {
			s.Faults.AddAbout(fault.TwoVersions, o.name(), o.market.Real, listed.Line,
				"The entry gives %s the version %s, but its plugin.json says %s, and that wins.", o.name(), listed.Text(), own)
		}
		for _, pair := range o.entry.Pairs() {
			if vocab.ManifestOnly.Has(pair.Key) {
				s.Faults.AddAbout(fault.NotLoaded, o.name()+" "+pair.Key, o.market.Real, pair.Line,
					"%s has a plugin.json, so its entry's %q is passed over. Declare it there.", o.name(), pair.Key)
			}
		}
	}
	if sound := slices.DeleteFunc(slices.Clone(offers), offer.conflicts); len(sound) > 0 || len(offers) == 0 {
		return sound
	}
	p.broken = ignored("", "The plugin fails to load. "+conflict, "Remove strict: false, or the entry's components.")
	return offers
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
	manifest := declaration{file, parsed.Root}
	if name := parsed.Root.Get("name").Text(); vocab.PluginManifest.Keys["name"].Pattern.MatchString(name) {
		p.root.Name = name
	}
	if parsed.Err == nil {
		if why := s.validate(manifest, vocab.PluginManifest, "", "The plugin fails to load"); why != "" {
			p.broken = ignored("", "The plugin fails to load, since in its manifest "+why+".", "Correct that key in "+file.path+".")
		}
	}
	p.declared = append(p.declared, manifest)
	site := s.add(model.Plugin, p.root, file, p.root.Name)
	site.Node = parsed.Root
	return site
}
