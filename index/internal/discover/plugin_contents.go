package discover

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/model"
)

func (s *scanner) scanContents(p *plugin) {
	s.scanPluginSkills(p)
	for _, component := range componentFolders {
		if component.manifestKey == "" {
			continue
		}
		verdict := p.broken
		if s.scanDeclaredFiles(p, component.kind, component.manifestKey) {
			// The same file, where the manifest lists it too, gets the surer placement.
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
	s.scanMerged(p, model.Hook, "hooks", "hooks/hooks.json")
	s.scanMerged(p, model.MCP, "mcpServers", ".mcp.json")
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
	if relative == "" {
		return location{}, false
	}
	if !filepath.IsLocal(relative) {
		complain("lies outside the plugin, so it is not read")
		return location{}, false
	}
	if relative != "." && !strings.HasPrefix(relative, "./") {
		complain("must start with ./")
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
		s.addSkill(p.root, file).Verdict = p.broken
	}
}

// scanDeclaredFiles adds what a manifest lists for one kind, and reports
// whether that list replaces the default folder.
func (s *scanner) scanDeclaredFiles(p *plugin, kind model.Kind, key string) (replaces bool) {
	for i, from := range p.declared {
		list := from.node.Get(key)
		// Beside a manifest, a marketplace entry's components are only appended.
		replaces = replaces || list != nil && (i == 0 || p.declared[0].file.name() != "plugin.json")
		nodes := list.Items()
		if list.Is(parse.Map) {
			nodes = nil
			s.scanCommandMap(p, from, list)
		}
		for _, node := range nodes {
			target, found := s.declaredPath(p, from, key, node)
			switch {
			case !found:
			case target.isDir && kind == model.Agent:
				s.Faults.AddAbout(fault.InvalidManifest, "agents: "+node.Text(), from.file.real, node.Line,
					"The path %s under \"agents\" is a folder, and only .md files are accepted there.", node.Text())
				s.scanFiles(kind, p.root, target, ignored("",
					"The plugin's manifest lists a folder under agents, which takes only files.",
					"List each agent's file, or remove the key."))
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
			if file, found = s.declaredPath(p, from, "commands", command.Get("source")); !found || file.isDir {
				continue
			}
			place = ""
		}
		site := s.add(model.Command, p.root, file, command.Key)
		site.Node, site.Place, site.Verdict = command, place, p.broken
	}
}

// scanMerged adds hooks or MCP servers, which a manifest adds to those of the
// default file.
func (s *scanner) scanMerged(p *plugin, kind model.Kind, key, defaultFile string) {
	if file, found := s.file(p.dir, defaultFile); found {
		s.scanMergedFile(p, kind, file)
	}
	for _, from := range p.declared {
		for i, node := range from.node.Get(key).Items() {
			if node.Is(parse.Map) {
				s.addDeclared(kind, p.root, from.file, cmp.Or(node.Get(key), node), fmt.Sprintf("%s/%d", p.root.Name, i), p.broken)
			} else if file, found := s.declaredPath(p, from, key, node); found && path.Ext(file.path) == ".json" {
				s.scanMergedFile(p, kind, file)
			}
		}
	}
}

func (s *scanner) scanMergedFile(p *plugin, kind model.Kind, file location) {
	if kind == model.MCP {
		s.addServerFile(p.root, file, p.broken)
		return
	}
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its hooks runs")
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "hooks")
	hooks, verdict := parsed.Root.Get("hooks"), cmp.Or(p.broken, rejected(parsed))
	if hooks == nil && parse.HasEvents(parsed.Root) {
		hooks = parsed.Root
		verdict = ignored(fault.InvalidHook, `A plugin's hooks file needs its events inside a "hooks" key.`, `Wrap them in {"hooks": ...}.`)
	}
	s.addDeclared(kind, p.root, file, hooks, "", verdict)
}
