package discover

import (
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// Home finds the personal extensions in the folder configDir of a tree, and
// the plugins installed there. It opens only the places that Claude Code reads.
func Home(tree *source.Tree, configDir string) *Layout {
	s := newScanner(tree)
	config, found := s.folder(realFolder("."), configDir)
	if !found {
		return s.Layout
	}
	root := s.newRoot(Root{Type: model.ProjectContext, Dir: configDir, Personal: true})
	s.scanConfigFolder(root, config)
	if file, found := s.file(config, "CLAUDE.md"); found {
		s.add(model.Instructions, root, file, file.path)
	}
	s.scanPersonalServers(root, config)
	if file, found := s.file(config, "plugins/installed_plugins.json"); found {
		s.scanInstalled(file)
	}
	if skills, found := s.folder(config, "skills"); found {
		for _, dir := range s.children(skills) {
			if _, isPlugin := s.file(dir, pluginManifest); isPlugin {
				plugin := s.scanPlugin(dir, nil, dir.name())
				plugin.Personal, plugin.OnByDefault, plugin.Keys = true, true, []string{plugin.Name + "@skills-dir"}
			}
		}
	}
	return s.Layout
}

func (s *scanner) scanPersonalServers(root *Root, config spot) {
	file, found := s.file(config, ".claude.json")
	if !found && config.path == ".claude" {
		file, found = s.file(realFolder("."), ".claude.json")
	}
	if found {
		state := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
		// The rest of this file is the account and its history.
		state.Source = ""
		s.addDeclared(model.MCP, root, file, state.Root.Get("mcpServers"), "", rejected(state))
	}
}

func (s *scanner) scanInstalled(file spot) {
	installed := s.readJSON(file, fault.InvalidSettings, "the installed plugins are unknown")
	for _, installs := range installed.Root.Get("plugins").Pairs() {
		for _, install := range installs.Items() {
			relative, err := s.tree.Relative(install.Get("installPath").Text())
			dir, found := s.folder(realFolder("."), relative)
			if err != nil || !found {
				s.Faults.Add(fault.LinkLeaves, file.real, installs.Line, "The files of the plugin %s are missing or outside the home folder, and were not read.", installs.Key)
				continue
			}
			if _, superseded := s.tree.Lookup(dir.real, ".orphaned_at"); superseded {
				continue
			}
			name, _, _ := strings.Cut(installs.Key, "@")
			root := s.scanPlugin(dir, nil, name)
			manifest := s.Files[path.Join(dir.real, pluginManifest)]
			scope := install.Get("scope").Text()
			root.Personal, root.Keys = true, []string{installs.Key}
			root.OnByDefault = scope != "project" && scope != "local" && (manifest == nil || manifest.Root.Get("defaultEnabled").Text() != "false")
			if manifest == nil {
				site := s.add(model.Plugin, root, file, name)
				site.Node, site.Place = install, installs.Key
			}
			break
		}
	}
}
