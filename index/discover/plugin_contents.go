package discover

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

func (s *scanner) scanContents(p *plugin) {
	s.scanPluginSkills(p)
	for _, component := range componentFolders {
		if component.manifestKey == "" {
			continue
		}
		verdict := p.broken
		if s.scanDeclaredFiles(p, component.kind, component.manifestKey) && p.broken == nil {
			// If the manifest lists the file too, that placement loads and replaces this one.
			verdict = ignored(fault.NotLoaded,
				fmt.Sprintf("The plugin's %q list replaces its %s folder, and leaves this file out.",
					component.manifestKey, component.name),
				"Add the file to that list, or remove the list.")
		}
		if dir, found := s.folder(p.dir, component.name); found {
			s.scanFiles(component.kind, p.root, dir, verdict)
		}
		if dir, found := s.folder(p.dir, ".claude-plugin/"+component.name); found {
			s.scanFiles(component.kind, p.root, dir, besideManifest(component.name))
		}
	}
	s.scanPluginHooks(p)
	s.scanPluginServers(p)
}

func besideManifest(folder string) *Verdict {
	return ignored(fault.Misplaced, "Only the manifest is read from .claude-plugin.", "Move "+folder+"/ up, beside .claude-plugin.")
}

// declaredPath follows a path from a manifest, and reports one that is wrong.
func (s *scanner) declaredPath(p *plugin, from declaration, key string, node *parse.Node) (location, bool) {
	relative := node.Text()
	complain := func(problem string) {
		s.Faults.AddAbout(fault.InvalidManifest, key+": "+relative, from.file.real, node.Line,
			"The path %s under %q %s.", relative, key, problem)
	}
	if relative == "" || !node.Quoted || strings.Contains(relative, "://") {
		return location{}, false
	}
	if !filepath.IsLocal(relative) {
		complain("lies outside the plugin, so it is not read")
		return location{}, false
	}
	found, ok := s.descend(p.dir, relative)
	if !ok && !s.exists(p.dir.real, relative) {
		complain("does not exist")
	}
	return found, ok
}

func (s *scanner) scanPluginSkills(p *plugin) {
	for _, from := range p.declared {
		for _, node := range from.node.Get("skills").Items() {
			dir, found := s.declaredPath(p, from, "skills", node)
			if !found {
				continue
			}
			if file, isSkill := s.file(dir, skillFile); isSkill {
				s.addSkill(p.root, file).Verdict = p.broken
			} else if dir.isDir {
				s.scanSkills(p.root, dir, p.broken)
			} else if dir.name() == skillFile {
				s.Faults.AddAbout(fault.InvalidManifest, "skills: "+node.Text(), from.file.real, node.Line,
					"The path %s under \"skills\" must be the skill's folder, not its file.", node.Text())
			}
		}
	}
	if dir, found := s.folder(p.dir, ".claude-plugin/skills"); found {
		s.scanSkills(p.root, dir, besideManifest("skills"))
	}
	if p.onlyListedSkills {
		return
	}
	if dir, found := s.folder(p.dir, "skills"); found {
		s.scanSkills(p.root, dir, p.broken)
	} else if file, found := s.file(p.dir, skillFile); found {
		verdict := p.broken
		if len(p.declared) > 0 && p.declared[0].node.Get("skills") != nil {
			verdict = cmp.Or(verdict, ignored(fault.NotLoaded,
				`A SKILL.md at the top of a plugin is passed over once the plugin has a "skills" list.`, `Add "./" to that list.`))
		}
		s.addSkill(p.root, file).Verdict = verdict
	}
}

// scanDeclaredFiles adds what a manifest lists for one kind, and reports
// whether that list replaces the default folder.
func (s *scanner) scanDeclaredFiles(p *plugin, kind model.Kind, key string) (replaces bool) {
	for i, from := range p.declared {
		list := from.node.Get(key)
		// If the plugin has a manifest, a marketplace entry's list adds to the default folder and does not replace it.
		replaces = replaces || list != nil && (i == 0 || !p.hasManifest)
		nodes := list.Items()
		if list.Is(parse.Map) {
			nodes = nil
			s.scanCommandMap(p, from, list)
		}
		for _, node := range nodes {
			target, found := s.declaredPath(p, from, key, node)
			switch {
			case !found:
			case target.isDir:
				s.scanFiles(kind, p.root, target, p.broken)
			default:
				if site := s.addFile(kind, p.root, target, target.name()); site != nil {
					site.Verdict = p.broken
				}
			}
		}
	}
	return replaces
}

func (s *scanner) scanCommandMap(p *plugin, from declaration, commands *parse.Node) {
	for _, command := range commands.Pairs() {
		file, place := from.file, p.root.Name+"/commands/"+command.Key
		if command.Get("content") == nil {
			var found bool
			file, found = s.declaredPath(p, from, "commands", command.Get("source"))
			if !found || file.isDir {
				continue
			}
			place = ""
		}
		site := s.add(model.Command, p.root, file, command.Key)
		site.Node, site.Place, site.Verdict = command, place, p.broken
	}
}

// scanPluginHooks adds the default file, the manifest's hooks, and those of marketplace entries.
func (s *scanner) scanPluginHooks(p *plugin) {
	if file, found := s.file(p.dir, "hooks/hooks.json"); found {
		s.scanMergedFile(p, model.Hook, file)
	}
	var ofManifest []*Site
	entries := p.declared
	if p.hasManifest {
		ofManifest, entries = s.scanMerged(p, p.declared[0], model.Hook, "hooks"), entries[1:]
	}
	for _, from := range entries {
		sites := s.scanMerged(p, from, model.Hook, "hooks")
		if hooks := from.node.Get("hooks"); p.broken == nil && len(hooks.Items()) > 0 && !hooks.Is(parse.Map) {
			const reason, fix = "A marketplace entry's hooks run only if they are one inline object.", "Move them to hooks/hooks.json."
			if slices.ContainsFunc(hooks.Items(), func(node *parse.Node) bool { return path.Clean(node.Text()) != "hooks/hooks.json" }) {
				s.Faults.AddAbout(fault.InvalidHook, from.node.Get("name").Text(), from.file.real, hooks.Line, "%s %s", reason, fix)
			}
			for _, site := range sites {
				site.Verdict = ignored("", reason, fix)
			}
		}
	}
	for _, site := range ofManifest {
		for _, event := range site.Node.Keys() {
			keeps := func(from declaration) bool { return unwrapped(from.node.Get("hooks"), "hooks").Get(event) == nil }
			if len(entries) > 0 && !slices.ContainsFunc(entries, keeps) {
				site.replace(event, ignored("", "The "+event+" hooks of the plugin's marketplace entry replace those of its manifest.",
					"Keep all "+event+" hooks in one of the two."))
			}
		}
	}
}

// scanPluginServers adds the default file, then what is declared. Of two servers with one name, the later stays.
func (s *scanner) scanPluginServers(p *plugin) {
	start := len(s.Sites)
	if file, found := s.file(p.dir, ".mcp.json"); found {
		s.scanMergedFile(p, model.MCP, file)
	}
	for i, from := range p.declared {
		for _, site := range s.scanMerged(p, from, model.MCP, "mcpServers") {
			if i > 0 && p.hasManifest {
				site.Verdict = ignored("", "A marketplace entry's servers count only for a plugin without a plugin.json.", "Declare it there.")
			}
		}
	}
	holders := map[string]*Site{}
	for _, site := range slices.Backward(s.Sites[start:]) {
		if site.Verdict != nil {
			continue
		}
		for _, name := range site.Node.Keys() {
			if holder := holders[name]; holder != nil {
				site.replace(name, &Verdict{Status: model.Shadowed, Reason: "The server of this name in " + holder.Path + " replaces it."})
			} else {
				holders[name] = site
			}
		}
	}
}

func (site *Site) replace(key string, verdict *Verdict) {
	if site.Replaced == nil {
		site.Replaced = map[string]*Verdict{}
	}
	site.Replaced[key] = verdict
}

func unwrapped(node *parse.Node, key string) *parse.Node { return cmp.Or(node.Get(key), node) }

// scanMerged adds the hooks or MCP servers that one declaration holds or names, and returns their sites.
func (s *scanner) scanMerged(p *plugin, from declaration, kind model.Kind, key string) []*Site {
	start := len(s.Sites)
	for i, node := range from.node.Get(key).Items() {
		if node.Is(parse.Map) {
			s.addDeclared(kind, p.root, from.file, unwrapped(node, key), fmt.Sprintf("%s/%d", p.root.Name, i), p.broken)
		} else if file, found := s.declaredPath(p, from, key, node); found && path.Ext(file.path) == ".json" {
			s.scanMergedFile(p, kind, file)
		}
	}
	return s.Sites[start:]
}

func (s *scanner) scanMergedFile(p *plugin, kind model.Kind, file location) {
	if kind == model.MCP {
		s.addServerFile(p.root, file, p.broken)
		return
	}
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its hooks runs")
	p.root.noteRejected(parsed)
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "hooks")
	hooks, verdict := parsed.Root.Get("hooks"), cmp.Or(p.broken, rejected(parsed))
	if hooks == nil && parse.HasEvents(parsed.Root) {
		hooks = parsed.Root
		verdict = ignored(fault.InvalidHook, `A plugin's hooks file needs its events inside a "hooks" key.`, `Wrap them in {"hooks": ...}.`)
	}
	s.addDeclared(kind, p.root, file, hooks, "", verdict)
}
