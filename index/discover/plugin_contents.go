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

func (s *extensionScanner) scanPluginContents(p *pluginBeingScanned) {
	s.scanPluginSkills(p)
	for _, component := range componentFolders {
		if component.manifestKey == "" {
			continue
		}
		verdict := p.broken
		if s.scanDeclaredFiles(p, component.kind, component.manifestKey) && p.broken == nil {
			// If the manifest also lists this file explicitly, the file does load, and that result replaces this "not loaded" result.
			verdict = notLoadedVerdict(fault.NotLoaded,
				fmt.Sprintf("The plugin's %q list replaces its %s folder, and leaves this file out.",
					component.manifestKey, component.name),
				"Add the file to that list, or remove the list.")
		}
		if dir, found := s.findFolder(p.dir, component.name); found {
			s.scanDefinitionFiles(component.kind, p.root, dir, verdict)
		}
		if dir, found := s.findFolder(p.dir, ".claude-plugin/"+component.name); found {
			s.scanDefinitionFiles(component.kind, p.root, dir, explainFolderBesideManifest(component.name))
		}
	}
	s.scanPluginHooks(p)
	s.scanPluginServers(p)
}

func explainFolderBesideManifest(folder string) *Verdict {
	return notLoadedVerdict(fault.Misplaced, "Only the manifest is read from .claude-plugin.", "Move "+folder+"/ up, beside .claude-plugin.")
}

// resolveManifestPath resolves a path that is written in a plugin's manifest, and reports a fault if the path is invalid or missing.
func (s *extensionScanner) resolveManifestPath(
	p *pluginBeingScanned, from pluginDeclaration, key string, node *parse.Node,
) (resolvedPath, bool) {
	relative := node.Text()
	complain := func(problem string) {
		s.Faults.AddAbout(fault.InvalidManifest, key+": "+relative, from.file.real, node.Line,
			"The path %s under %q %s.", relative, key, problem)
	}
	if relative == "" || !node.Quoted || strings.Contains(relative, "://") {
		return resolvedPath{}, false
	}
	if !filepath.IsLocal(relative) {
		complain("lies outside the plugin, so it is not read")
		return resolvedPath{}, false
	}
	found, ok := s.followRelativePath(p.dir, relative)
	if !ok && !s.pathExists(p.dir.real, relative) {
		complain("does not exist")
	}
	return found, ok
}

func (s *extensionScanner) scanPluginSkills(p *pluginBeingScanned) {
	for _, from := range p.declared {
		for _, node := range from.node.Get("skills").Items() {
			dir, found := s.resolveManifestPath(p, from, "skills", node)
			if !found {
				continue
			}
			if file, isSkill := s.findFile(dir, skillFile); isSkill {
				s.addSkill(p.root, file).Verdict = p.broken
			} else if dir.isDir {
				s.scanSkills(p.root, dir, p.broken)
			} else if dir.baseName() == skillFile {
				s.Faults.AddAbout(fault.InvalidManifest, "skills: "+node.Text(), from.file.real, node.Line,
					"The path %s under \"skills\" must be the skill's folder, not its file.", node.Text())
			}
		}
	}
	if dir, found := s.findFolder(p.dir, ".claude-plugin/skills"); found {
		s.scanSkills(p.root, dir, explainFolderBesideManifest("skills"))
	}
	if p.onlyListedSkills {
		return
	}
	if dir, found := s.findFolder(p.dir, "skills"); found {
		s.scanSkills(p.root, dir, p.broken)
	} else if file, found := s.findFile(p.dir, skillFile); found {
		verdict := p.broken
		if len(p.declared) > 0 && p.declared[0].node.Get("skills") != nil {
			verdict = cmp.Or(verdict, notLoadedVerdict(fault.NotLoaded,
				`A SKILL.md at the top of a plugin is passed over once the plugin has a "skills" list.`, `Add "./" to that list.`))
		}
		s.addSkill(p.root, file).Verdict = verdict
	}
}

// scanDeclaredFiles adds what a manifest lists for one kind, and reports
// whether that list replaces the default folder.
func (s *extensionScanner) scanDeclaredFiles(p *pluginBeingScanned, kind model.Kind, key string) (replaces bool) {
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
			target, found := s.resolveManifestPath(p, from, key, node)
			switch {
			case !found:
			case target.isDir:
				s.scanDefinitionFiles(kind, p.root, target, p.broken)
			default:
				if site := s.addDefinitionFile(kind, p.root, target, target.baseName()); site != nil {
					site.Verdict = p.broken
				}
			}
		}
	}
	return replaces
}

func (s *extensionScanner) scanCommandMap(p *pluginBeingScanned, from pluginDeclaration, commands *parse.Node) {
	for _, command := range commands.Pairs() {
		file, place := from.file, p.root.Name+"/commands/"+command.Key
		if command.Get("content") == nil {
			var found bool
			file, found = s.resolveManifestPath(p, from, "commands", command.Get("source"))
			if !found || file.isDir {
				continue
			}
			place = ""
		}
		site := s.addExtensionSite(model.Command, p.root, file, command.Key)
		site.Node, site.Place, site.Verdict = command, place, p.broken
	}
}

// scanPluginHooks adds the default file, the manifest's hooks, and those of marketplace entries.
func (s *extensionScanner) scanPluginHooks(p *pluginBeingScanned) {
	if file, found := s.findFile(p.dir, "hooks/hooks.json"); found {
		s.scanHooksOrServersFile(p, model.Hook, file)
	}
	var ofManifest []*Site
	entries := p.declared
	if p.hasManifest {
		ofManifest, entries = s.scanDeclaredHooksOrServers(p, p.declared[0], model.Hook, "hooks"), entries[1:]
	}
	for _, from := range entries {
		sites := s.scanDeclaredHooksOrServers(p, from, model.Hook, "hooks")
		if hooks := from.node.Get("hooks"); p.broken == nil && len(hooks.Items()) > 0 && !hooks.Is(parse.Map) {
			const reason, fix = "A marketplace entry's hooks run only if they are one inline object.", "Move them to hooks/hooks.json."
			if slices.ContainsFunc(hooks.Items(), func(node *parse.Node) bool { return path.Clean(node.Text()) != "hooks/hooks.json" }) {
				s.Faults.AddAbout(fault.InvalidHook, from.node.Get("name").Text(), from.file.real, hooks.Line, "%s %s", reason, fix)
			}
			for _, site := range sites {
				site.Verdict = notLoadedVerdict("", reason, fix)
			}
		}
	}
	for _, site := range ofManifest {
		for _, event := range site.Node.Keys() {
			keeps := func(from pluginDeclaration) bool {
				return unwrapKeyIfPresent(from.node.Get("hooks"), "hooks").Get(event) == nil
			}
			if len(entries) > 0 && !slices.ContainsFunc(entries, keeps) {
				site.markKeyReplaced(event, notLoadedVerdict("", "The "+event+" hooks of the plugin's marketplace entry replace those of its manifest.",
					"Keep all "+event+" hooks in one of the two."))
			}
		}
	}
}

// scanPluginServers adds a plugin's MCP servers: first those in .mcp.json, and then those that the manifest declares.
// If two servers have the same name, the later server wins.
func (s *extensionScanner) scanPluginServers(p *pluginBeingScanned) {
	start := len(s.Sites)
	if file, found := s.findFile(p.dir, ".mcp.json"); found {
		s.scanHooksOrServersFile(p, model.MCP, file)
	}
	for i, from := range p.declared {
		for _, site := range s.scanDeclaredHooksOrServers(p, from, model.MCP, "mcpServers") {
			if i > 0 && p.hasManifest {
				site.Verdict = notLoadedVerdict("", "A marketplace entry's servers count only for a plugin without a plugin.json.", "Declare it there.")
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
				site.markKeyReplaced(name, &Verdict{Status: model.Shadowed, Reason: "The server of this name in " + holder.Path + " replaces it."})
			} else {
				holders[name] = site
			}
		}
	}
}

func (site *Site) markKeyReplaced(key string, verdict *Verdict) {
	if site.Replaced == nil {
		site.Replaced = map[string]*Verdict{}
	}
	site.Replaced[key] = verdict
}

func unwrapKeyIfPresent(node *parse.Node, key string) *parse.Node { return cmp.Or(node.Get(key), node) }

// scanDeclaredHooksOrServers adds the hooks or MCP servers that a plugin's manifest or marketplace entry defines inline or refers to by
// path, and returns what was added.
func (s *extensionScanner) scanDeclaredHooksOrServers(p *pluginBeingScanned, from pluginDeclaration, kind model.Kind, key string) []*Site {
	start := len(s.Sites)
	for i, node := range from.node.Get(key).Items() {
		if node.Is(parse.Map) {
			s.addSiteDeclaredInJSON(kind, p.root, from.file, unwrapKeyIfPresent(node, key), fmt.Sprintf("%s/%d", p.root.Name, i), p.broken)
		} else if file, found := s.resolveManifestPath(p, from, key, node); found && path.Ext(file.path) == ".json" {
			s.scanHooksOrServersFile(p, kind, file)
		}
	}
	return s.Sites[start:]
}

func (s *extensionScanner) scanHooksOrServersFile(p *pluginBeingScanned, kind model.Kind, file resolvedPath) {
	if kind == model.MCP {
		s.addServerFile(p.root, file, p.broken)
		return
	}
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its hooks runs")
	p.root.noteRejected(parsed)
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "hooks")
	hooks, verdict := parsed.Root.Get("hooks"), cmp.Or(p.broken, verdictForInvalidJSON(parsed))
	if hooks == nil && parse.HasEvents(parsed.Root) {
		hooks = parsed.Root
		verdict = notLoadedVerdict(fault.InvalidHook, `A plugin's hooks file needs its events inside a "hooks" key.`,
			`Wrap them in {"hooks": ...}.`)
	}
	s.addSiteDeclaredInJSON(kind, p.root, file, hooks, "", verdict)
}
