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

// Home finds the personal extensions in the folder configDir of a tree, and
// the plugins installed there. It opens only the places that Claude Code reads.
func Home(tree *source.Tree, configDir string) *Layout {
	s := newScanner(tree)
	config, found := s.findFolder(resolvedPathOfRealDir("."), configDir)
	if !found {
		return s.Layout
	}
	root := s.newRoot(Root{Type: model.ProjectContext, Dir: configDir, Personal: true})
	s.scanConfigFolder(root, config)
	if file, found := s.findFile(config, "CLAUDE.md"); found {
		s.addExtensionSite(model.Instructions, root, file, file.path)
	}
	s.scanPersonalServers(root, config)
	if file, found := s.findFile(config, "plugins/installed_plugins.json"); found {
		s.scanInstalledPlugins(config, file)
	}
	if skills, found := s.findFolder(config, "skills"); found {
		for _, dir := range s.listChildren(skills) {
			if _, isPlugin := s.findFile(dir, pluginManifest); isPlugin {
				plugin := s.scanPlugin(dir, nil, dir.baseName())
				plugin.Personal, plugin.OnByDefault, plugin.Keys = true, !plugin.OptIn, []string{plugin.Name + "@skills-dir"}
			}
		}
	}
	return s.finishLayout()
}

func (s *extensionScanner) scanPersonalServers(root *Root, config resolvedPath) {
	file, found := s.findFile(config, ".claude.json")
	if !found && config.path == ".claude" {
		file, found = s.findFile(resolvedPathOfRealDir("."), ".claude.json")
	}
	if found {
		state := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
		// Apart from MCP servers, this file holds the user's account data and history, so the file's text is not kept.
		state.Source = ""
		s.addSiteDeclaredInJSON(model.MCP, root, file, state.Root.Get("mcpServers"), "", verdictForInvalidJSON(state))
	}
}

func (s *extensionScanner) scanInstalledPlugins(config, file resolvedPath) {
	installed := s.readJSON(file, fault.InvalidSettings, "the installed plugins are unknown")
	for _, installs := range installed.Root.Get("plugins").Pairs() {
		// Only one installation of each plugin is read. A user-wide installation is preferred, since it applies in every project.
		byScope := slices.Clone(installs.Items())
		slices.SortStableFunc(byScope, func(a, b *parse.Node) int { return installScopeRank(a) - installScopeRank(b) })
		for _, install := range byScope {
			relative, err := s.tree.Relative(install.Get("installPath").Text())
			dir, found := s.findFolder(resolvedPathOfRealDir("."), relative)
			if err != nil || !found {
				s.Faults.AddAbout(fault.LinkLeaves, installs.Key, file.real, installs.Line,
					"The files of the plugin %s are missing or outside the home folder, and were not read.", installs.Key)
				continue
			}
			if _, superseded := s.tree.Lookup(dir.real, ".orphaned_at"); !superseded {
				s.scanInstalledPlugin(config, file, dir, installs.Key, install)
				break
			}
		}
	}
}

// installScopeRank returns 0 for a plugin installation that applies in every project, and 1 for any other installation.
func installScopeRank(install *parse.Node) int {
	if scope := install.Get("scope").Text(); scope == "project" || scope == "local" {
		return 1
	}
	return 0
}

func (s *extensionScanner) scanInstalledPlugin(config, file, dir resolvedPath, key string, install *parse.Node) {
	name, market, _ := strings.Cut(key, "@")
	offers := s.findEntryOfInstalledPlugin(config, name, market)
	root := s.scanPlugin(dir, offers, name)
	manifest := s.Files[path.Join(dir.real, pluginManifest)]
	root.Personal, root.Keys = true, []string{key}
	root.OnByDefault = installScopeRank(install) == 0 && !root.OptIn
	if manifest == nil && offers == nil {
		site := s.addExtensionSite(model.Plugin, root, file, name)
		site.Node, site.Place = install, key
	}
}

// findEntryOfInstalledPlugin finds an installed plugin's entry in the local copy of its marketplace. That entry may be the only
// list of the plugin's files.
func (s *extensionScanner) findEntryOfInstalledPlugin(config resolvedPath, name, market string) []marketplaceEntry {
	file, found := s.findFile(config, "plugins/marketplaces/"+market+"/.claude-plugin/marketplace.json")
	if !found {
		return nil
	}
	for _, entry := range s.readJSON(file, fault.InvalidManifest, "its entries are unknown").Root.Get("plugins").Items() {
		if entry.Get("name").Text() == name {
			site := &Site{Path: file.path, Real: file.real, Name: market, Offers: make([]*Site, 1)}
			from := entry.Get("source").Text()
			return []marketplaceEntry{{market: site, entry: entry, sharesRoot: from == "." || from == "./"}}
		}
	}
	return nil
}
