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

// pluginDeclaration is the JSON that describes a plugin: a plugin.json, or a marketplace entry that takes the place of a plugin.json.
type pluginDeclaration struct {
	file resolvedPath
	node *parse.Node
}

// pluginBeingScanned is one plugin while its contents are being found.
type pluginBeingScanned struct {
	root     *Root
	dir      resolvedPath
	declared []pluginDeclaration
	// hasManifest is true if the plugin has a plugin.json, which is then the first element of the field declared.
	hasManifest bool
	// onlyListedSkills is true if only the skills that the marketplace entry lists belong to the plugin, because the plugin
	// shares the marketplace's folder.
	onlyListedSkills bool
	// broken says why the whole plugin cannot load. It is nil for a plugin that can load.
	broken *Verdict
}

func (s *extensionScanner) isPlugin(dir string) bool {
	_, found := s.findFile(resolvedPathOfRealDir(dir), pluginManifest)
	return found || s.offers[dir] != nil
}

func (s *extensionScanner) scanPlugins(dirs []string) {
	homes := slices.Collect(maps.Keys(s.offers))
	for _, dir := range dirs {
		if s.offers[dir] == nil && s.isPlugin(dir) {
			homes = append(homes, dir)
		}
	}
	slices.Sort(homes)
	for _, dir := range homes {
		offers := s.offers[dir]
		if _, hasManifest := s.findFile(resolvedPathOfRealDir(dir), pluginManifest); hasManifest {
			s.enablePluginInSkillsFolder(s.scanPlugin(resolvedPathOfRealDir(dir), offers, path.Base(dir)))
			continue
		}
		for i := range offers {
			s.scanPlugin(resolvedPathOfRealDir(dir), offers[i:i+1], "")
		}
	}
}

// enablePluginInSkillsFolder switches on a plugin that lies in .claude/skills.
func (s *extensionScanner) enablePluginInSkillsFolder(root *Root) {
	if project, found := strings.CutSuffix(path.Dir(root.Dir), ".claude/skills"); found {
		root.Host = s.projects[path.Clean(project)]
		if root.Host != nil {
			root.Keys, root.OnByDefault = append(root.Keys, root.Name+"@skills-dir"), !root.OptIn
		}
	}
}

// scanPlugin reads one plugin. The plugin's name comes from its plugin.json, or else from its first marketplace entry,
// or else from the argument fallback.
func (s *extensionScanner) scanPlugin(dir resolvedPath, offers []marketplaceEntry, fallback string) *Root {
	p := &pluginBeingScanned{dir: dir, root: s.newRoot(Root{Type: model.PluginContext, Dir: dir.path, Name: fallback})}
	if len(offers) > 0 {
		p.root.Name = offers[0].pluginName()
	}
	site, listed := s.readManifest(p), len(offers) > 0
	p.hasManifest = site != nil
	if p.hasManifest {
		offers = s.entriesCompatibleWithManifest(p, offers)
	}
	p.onlyListedSkills = len(offers) > 0
	for _, o := range offers {
		if site == nil {
			site = s.addExtensionSite(model.Plugin, p.root, o.marketplaceFile(), p.root.Name)
			site.Node, site.Place = o.entry, o.pluginName()
		}
		site.Entry, o.market.Offers[o.index] = cmp.Or(site.Entry, o.entry), site
		p.declared = append(p.declared, pluginDeclaration{o.marketplaceFile(), o.entry})
		p.onlyListedSkills = p.onlyListedSkills && o.sharesRoot && o.entry.Get("skills") != nil
		if o.refused != "" {
			p.broken = notLoadedVerdict("", "The plugin cannot be installed from its marketplace entry: "+o.refused+".", "Correct the entry.")
		} else if o.market.Verdict == nil {
			p.root.Keys = append(p.root.Keys, o.pluginName()+"@"+o.market.Name)
		}
	}
	if site != nil {
		p.root.OptIn = cmp.Or(site.Entry.Get("defaultEnabled"), site.Node.Get("defaultEnabled")).Text() == "false"
		site.Verdict = p.broken
	}
	if p.broken == nil && !listed && s.isInProjectPluginsFolder(dir.path) {
		const reason = "A project's .claude/plugins is never read."
		const fix = "List the plugin in a marketplace, or move its folder into .claude/skills."
		site.Verdict, p.broken = notLoadedVerdict(fault.Misplaced, reason, fix), notLoadedVerdict("", "Its plugin does not load. "+reason, fix)
	}
	s.scanPluginContents(p)
	return p.root
}

// entriesCompatibleWithManifest keeps the marketplace entries that can install a plugin which has a manifest. A bad entry is dropped,
// since the plugin can be installed in other ways. But if every entry conflicts with the manifest, the plugin fails to load.
func (s *extensionScanner) entriesCompatibleWithManifest(p *pluginBeingScanned, offers []marketplaceEntry) []marketplaceEntry {
	const conflict = "Its marketplace entry has `strict: false` and lists components, while the plugin has a manifest too."
	offers = slices.DeleteFunc(slices.Clone(offers), func(o marketplaceEntry) bool { return o.refused != "" })
	for _, o := range offers {
		if o.conflictsWithManifest() {
			s.Faults.AddAbout(fault.InvalidManifest, o.pluginName(), o.market.Real, o.entry.Get("strict").Line,
				"The plugin %s fails to load. %s", o.pluginName(), conflict)
		}
		listed, own := o.entry.Get("version"), p.declared[0].node.Get("version").Text()
		if listed.Text() != "" && own != "" && listed.Text() != own {
			s.Faults.AddAbout(fault.TwoVersions, o.pluginName(), o.market.Real, listed.Line,
				"The entry gives %s the version %s, but its plugin.json says %s, and that wins.", o.pluginName(), listed.Text(), own)
		}
		for _, pair := range o.entry.Pairs() {
			if vocab.ManifestOnly.Has(pair.Key) {
				s.Faults.AddAbout(fault.NotLoaded, o.pluginName()+" "+pair.Key, o.market.Real, pair.Line,
					"%s has a plugin.json, so its entry's %q is passed over. Declare it there.", o.pluginName(), pair.Key)
			}
		}
	}
	if sound := slices.DeleteFunc(slices.Clone(offers), marketplaceEntry.conflictsWithManifest); len(sound) > 0 || len(offers) == 0 {
		return sound
	}
	p.broken = notLoadedVerdict("", "The plugin fails to load. "+conflict, "Remove `strict: false`, or the entry's components.")
	return offers
}

func (s *extensionScanner) isInProjectPluginsFolder(dir string) bool {
	project := s.owningProject(dir)
	return project != nil && path.Dir(dir) == path.Join(project.Dir, ".claude/plugins")
}

func (s *extensionScanner) readManifest(p *pluginBeingScanned) *Site {
	file, found := s.findFile(p.dir, pluginManifest)
	if !found {
		return nil
	}
	parsed := s.readJSON(file, fault.InvalidManifest, "the plugin fails to load")
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "skills", "commands", "agents", "hooks", "mcpServers", "outputStyles")
	p.broken = verdictForInvalidJSON(parsed)
	manifest := pluginDeclaration{file, parsed.Root}
	if name := parsed.Root.Get("name").Text(); vocab.PluginManifest.Keys["name"].Pattern.MatchString(name) {
		p.root.Name = name
	}
	if parsed.Err == nil {
		if why := s.validateAgainstSchema(manifest, vocab.PluginManifest, "", "The plugin fails to load"); why != "" {
			p.broken = notLoadedVerdict("", "The plugin fails to load, since in its manifest "+why+".", "Correct that key in "+file.path+".")
		}
	}
	p.declared = append(p.declared, manifest)
	site := s.addExtensionSite(model.Plugin, p.root, file, p.root.Name)
	site.Node = parsed.Root
	return site
}
