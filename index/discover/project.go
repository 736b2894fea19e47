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

// scanProject finds the extensions of a project, which is a folder in which a Claude Code session could start.
func (s *extensionScanner) scanProject(dir string) {
	top := resolvedPathOfRealDir(dir)
	config, hasConfig := s.findFolder(top, ".claude")
	hasConfig = hasConfig && !s.tree.Skipped(source.Join(dir, ".claude"))
	// Inside a skill or a .claude folder, a CLAUDE.md is just another file.
	if !hasConfig && (s.isInsideSkillFolder(dir) || slices.Contains(strings.Split(dir, "/"), ".claude")) {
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
		s.scanMisplacedConfigFiles(project(), config)
	}
	for _, name := range instructionFiles {
		if file, found := s.findFile(top, name); found && (hasConfig || path.Dir(name) == ".") {
			s.addExtensionSite(model.Instructions, project(), file, file.path)
		}
	}
	// In a subfolder that is a plugin, .mcp.json belongs only to the plugin, and does not count as a project's file too.
	if file, found := s.findFile(top, ".mcp.json"); found && (dir == "." || hasConfig || !s.isPlugin(dir)) {
		if !hasConfig && !s.isPlugin(dir) && s.isPluginServerFile(top, file) {
			s.addServerFile(s.findOrAddCollection(dir), file, nil)
		} else {
			s.addServerFile(project(), file, nil)
		}
	}
}

// isPluginServerFile reports whether a .mcp.json has the form that only a plugin's may have, and lies in a folder that looks like a
// plugin. A plugin needs no manifest, and its marketplace may be in another repository.
func (s *extensionScanner) isPluginServerFile(dir, file resolvedPath) bool {
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
	return parsed.Err == nil && parsed.Root.Get("mcpServers") == nil &&
		(strings.HasSuffix(path.Dir(dir.path), "plugins") || strings.Contains(parsed.Source, parse.PluginRoot) ||
			s.tree.HoldsAny(dir.real, []string{"skills", "commands", "agents"}))
}

// scanConfigFolder reads a project's .claude folder, or the home folder's.
func (s *extensionScanner) scanConfigFolder(root *Root, config resolvedPath) {
	if dir, found := s.findFolder(config, "skills"); found {
		s.scanSkills(root, dir, nil)
	}
	for _, component := range componentFolders {
		if dir, found := s.findFolder(config, component.name); found {
			s.scanDefinitionFiles(component.kind, root, dir, nil)
		}
	}
	for _, name := range []string{"settings.json", "settings.local.json"} {
		if file, found := s.findFile(config, name); found {
			s.scanSettings(root, file)
		} else {
			for _, near := range NearMisses(s.tree, config.real, name, ".json", ".jsonc", ".json5", ".yaml", ".yml") {
				s.Faults.Add(fault.Misnamed, near, 1, "Claude Code does not read a file of this name. Save it as %s.", name)
			}
		}
	}
}

func (s *extensionScanner) scanSettings(root *Root, file resolvedPath) {
	settings := s.readJSON(file, fault.InvalidSettings, "none of its settings or hooks applies")
	s.checkSettingsKeys(file, settings.Root)
	if settings.Err == nil {
		s.validateSettings(settings)
	}
	if root.noteRejected(settings); settings.Err == nil {
		root.Settings = append(root.Settings, settings)
	}
	if hooks := settings.Root.Get("hooks"); hooks != nil {
		site := s.addExtensionSite(model.Hook, root, file, "")
		site.Node, site.Verdict, site.InSettings = hooks, verdictForInvalidJSON(settings), true
	}
	s.addSiteDeclaredInJSON(model.MCP, root, file, settings.Root.Get("mcpServers"), "", notLoadedVerdict(fault.Misplaced,
		"MCP servers are not read from a settings file.", "Move mcpServers to .mcp.json, beside the .claude folder."))
}

// scanMisplacedConfigFiles lists the files in .claude that look like configuration, but that Claude Code never reads.
func (s *extensionScanner) scanMisplacedConfigFiles(root *Root, config resolvedPath) {
	for _, name := range []string{".mcp.json", "mcp.json"} {
		if file, found := s.findFile(config, name); found {
			s.addServerFile(root, file, notLoadedVerdict(fault.Misplaced,
				"MCP servers are not read from inside .claude.", "Move the file to .mcp.json, beside the .claude folder."))
		}
	}
	for _, name := range []string{"hooks.json", "hooks/hooks.json"} {
		if file, found := s.findFile(config, name); found {
			hooks := s.readJSON(file, fault.Misplaced, "it holds no hooks").Root
			if wrapped := hooks.Get("hooks"); wrapped != nil {
				hooks = wrapped
			}
			verdict := notLoadedVerdict(fault.Misplaced,
				"Only a plugin has a hooks file; a project's is never read.", "Move its hooks into .claude/settings.json.")
			s.addSiteDeclaredInJSON(model.Hook, root, file, hooks, "", verdict)
		}
	}
	for _, component := range componentFolders[:2] {
		if dir, found := s.findFolder(config, strings.TrimSuffix(component.name, "s")); found {
			s.scanDefinitionFiles(component.kind, root, dir, notLoadedVerdict(fault.Misplaced,
				"The folder is named "+dir.baseName()+", and Claude Code reads only "+component.name+".", "Rename it to "+component.name+"."))
		}
	}
}

// owningProject returns the project whose .claude folder contains the given folder.
func (s *extensionScanner) owningProject(dir string) *Root {
	for ; dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == ".claude" {
			return s.projects[path.Dir(dir)]
		}
	}
	return nil
}
