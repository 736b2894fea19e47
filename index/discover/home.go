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
		s.scanInstalled(config, file)
	}
	if skills, found := s.folder(config, "skills"); found {
		for _, dir := range s.children(skills) {
			if _, isPlugin := s.file(dir, pluginManifest); isPlugin {
				plugin := s.scanPlugin(dir, nil, dir.name())
				plugin.Personal, plugin.OnByDefault, plugin.Keys = true, !plugin.OptIn, []string{plugin.Name + "@skills-dir"}
			}
		}
	}
	return s.finish()
}

func (s *scanner) scanPersonalServers(root *Root, config location) {
	file, found := s.file(config, ".claude.json")
	if !found && config.path == ".claude" {
		file, found = s.file(realFolder("."), ".claude.json")
	}
	if found {
		state := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
		// The rest of this file holds the user's account and history, so its text is not kept.
		state.Source = ""
		s.addDeclared(model.MCP, root, file, state.Root.Get("mcpServers"), "", rejected(state))
	}
}

func (s *scanner) scanInstalled(config, file location) {
	installed := s.readJSON(file, fault.InvalidSettings, "the installed plugins are unknown")
	for _, installs := range installed.Root.Get("plugins").Pairs() {
		// Only one install of each plugin is read. One for the user is preferred, since it applies in every project.
		byScope := slices.Clone(installs.Items())
		slices.SortStableFunc(byScope, func(a, b *parse.Node) int { return scopeOrder(a) - scopeOrder(b) })
		for _, install := range byScope {
			relative, err := s.tree.Relative(install.Get("installPath").Text())
			dir, found := s.folder(realFolder("."), relative)
			if err != nil || !found {
				s.Faults.AddAbout(fault.LinkLeaves, installs.Key, file.real, installs.Line,
					"The files of the plugin %s are missing or outside the home folder, and were not read.", installs.Key)
				continue
			}
			if _, superseded := s.tree.Lookup(dir.real, ".orphaned_at"); !superseded {
				s.scanInstall(config, file, dir, installs.Key, install)
				break
			}
		}
	}
}

// scopeOrder is 0 for an install that holds in every project, and else 1.
func scopeOrder(install *parse.Node) int {
	if scope := install.Get("scope").Text(); scope == "project" || scope == "local" {
		return 1
	}
	return 0
}

func (s *scanner) scanInstall(config, file, dir location, key string, install *parse.Node) {
	name, market, _ := strings.Cut(key, "@")
	offers := s.installedOffer(config, name, market)
	root := s.scanPlugin(dir, offers, name)
	manifest := s.Files[path.Join(dir.real, pluginManifest)]
	root.Personal, root.Keys = true, []string{key}
	root.OnByDefault = scopeOrder(install) == 0 && !root.OptIn
	if manifest == nil && offers == nil {
		site := s.add(model.Plugin, root, file, name)
		site.Node, site.Place = install, key
	}
}

// installedOffer finds a plugin's entry in the local copy of its marketplace,
// which may be all that says which files are the plugin's.
func (s *scanner) installedOffer(config location, name, market string) []offer {
	file, found := s.file(config, "plugins/marketplaces/"+market+"/.claude-plugin/marketplace.json")
	if !found {
		return nil
	}
	for _, entry := range s.readJSON(file, fault.InvalidManifest, "its entries are unknown").Root.Get("plugins").Items() {
		if entry.Get("name").Text() == name {
			site := &Site{Path: file.path, Real: file.real, Name: market, Offers: make([]*Site, 1)}
			from := entry.Get("source").Text()
			return []offer{{market: site, entry: entry, sharesRoot: from == "." || from == "./"}}
		}
	}
	return nil
}
