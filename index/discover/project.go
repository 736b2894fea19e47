package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

var instructionFiles = []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/AGENTS.md"}

// scanProject reads a folder in which a session could start.
func (s *scanner) scanProject(dir string) {
	top := realFolder(dir)
	config, hasConfig := s.folder(top, ".claude")
	hasConfig = hasConfig && !s.tree.Skipped(source.Join(dir, ".claude"))
	// Inside a skill or a .claude folder, a CLAUDE.md is just another file.
	if !hasConfig && (s.insideSkill(dir) || slices.Contains(strings.Split(dir, "/"), ".claude")) {
		return
	}
	project := func() *Root {
		if s.projects[dir] == nil {
			s.projects[dir] = s.newRoot(Root{Type: model.ProjectContext, Dir: dir})
		}
		return s.projects[dir]
	}
	if hasConfig {
		s.scanConfigFolder(project(), config)
		s.scanMisplaced(project(), config)
	}
	for _, name := range instructionFiles {
		if file, found := s.file(top, name); found && (hasConfig || path.Dir(name) == ".") {
			s.add(model.Instructions, project(), file, file.path)
		}
	}
	// Below the top, a plugin's .mcp.json is the plugin's alone.
	if file, found := s.file(top, ".mcp.json"); found && (dir == "." || hasConfig || !s.isPlugin(dir)) {
		if !hasConfig && !s.isPlugin(dir) && s.isPluginServerFile(top, file) {
			s.addServerFile(s.collection(dir), file, nil)
		} else {
			s.addServerFile(project(), file, nil)
		}
	}
}

// isPluginServerFile reports whether a .mcp.json has the form that only a plugin's may have, and lies in a folder that looks like a
// plugin. A plugin needs no manifest, and its marketplace may be in another repository.
func (s *scanner) isPluginServerFile(dir, file location) bool {
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
	return parsed.Err == nil && parsed.Root.Get("mcpServers") == nil &&
		(strings.HasSuffix(path.Dir(dir.path), "plugins") || strings.Contains(parsed.Source, parse.PluginRoot) ||
			s.tree.HoldsAny(dir.real, []string{"skills", "commands", "agents"}))
}

// scanConfigFolder reads a project's .claude folder, or the home folder's.
func (s *scanner) scanConfigFolder(root *Root, config location) {
	if dir, found := s.folder(config, "skills"); found {
		s.scanSkills(root, dir, nil)
	}
	for _, component := range componentFolders {
		if dir, found := s.folder(config, component.name); found {
			s.scanFiles(component.kind, root, dir, nil)
		}
	}
	for _, name := range []string{"settings.json", "settings.local.json"} {
		if file, found := s.file(config, name); found {
			s.scanSettings(root, file)
		} else {
			for _, near := range NearMisses(s.tree, config.real, name, ".json", ".jsonc", ".json5", ".yaml", ".yml") {
				s.Faults.Add(fault.Misnamed, near, 1, "Claude Code does not read a file of this name. Save it as %s.", name)
			}
		}
	}
}

func (s *scanner) scanSettings(root *Root, file location) {
	settings := s.readJSON(file, fault.InvalidSettings, "none of its settings or hooks applies")
	s.checkSettingsKeys(file, settings.Root)
	if settings.Err == nil {
		s.validateSettings(settings)
	}
	if root.noteRejected(settings); settings.Err == nil {
		root.Settings = append(root.Settings, settings)
	}
	if hooks := settings.Root.Get("hooks"); hooks != nil {
		site := s.add(model.Hook, root, file, "")
		site.Node, site.Verdict, site.InSettings = hooks, rejected(settings), true
	}
	s.addDeclared(model.MCP, root, file, settings.Root.Get("mcpServers"), "", ignored(fault.Misplaced,
		"MCP servers are not read from a settings file.", "Move mcpServers to .mcp.json, beside the .claude folder."))
}

// scanMisplaced lists the files in .claude that look like configuration, but that Claude Code never reads.
func (s *scanner) scanMisplaced(root *Root, config location) {
	for _, name := range []string{".mcp.json", "mcp.json"} {
		if file, found := s.file(config, name); found {
			s.addServerFile(root, file, ignored(fault.Misplaced,
				"MCP servers are not read from inside .claude.", "Move the file to .mcp.json, beside the .claude folder."))
		}
	}
	for _, name := range []string{"hooks.json", "hooks/hooks.json"} {
		if file, found := s.file(config, name); found {
			hooks := s.readJSON(file, fault.Misplaced, "it holds no hooks").Root
			if wrapped := hooks.Get("hooks"); wrapped != nil {
				hooks = wrapped
			}
			verdict := ignored(fault.Misplaced,
				"Only a plugin has a hooks file; a project's is never read.", "Move its hooks into .claude/settings.json.")
			s.addDeclared(model.Hook, root, file, hooks, "", verdict)
		}
	}
	for _, component := range componentFolders[:2] {
		if dir, found := s.folder(config, strings.TrimSuffix(component.name, "s")); found {
			s.scanFiles(component.kind, root, dir, ignored(fault.Misplaced,
				"The folder is named "+dir.name()+", and Claude Code reads only "+component.name+".", "Rename it to "+component.name+"."))
		}
	}
}

// owningProject returns the project whose .claude folder holds a real folder.
func (s *scanner) owningProject(dir string) *Root {
	for ; dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == ".claude" {
			return s.projects[path.Dir(dir)]
		}
	}
	return nil
}
