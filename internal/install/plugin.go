package install

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

func (g *Guide) addMarketplaceInstructions(s *index.Snapshot, market *model.Item) {
	if !market.Status.Usable() {
		g.addNote("This marketplace cannot be added until its file is corrected.")
		return
	}
	g.addInstallCommands(s, resolve.Offer{Marketplace: market}, nil)
}

// addPluginInstructions adds install instructions for every plugin that contains the item, since one file may be linked into several
// plugins.
func (g *Guide) addPluginInstructions(s *index.Snapshot, item *model.Item) {
	var unoffered *model.Placement
	for i, place := range item.Placements {
		if place.Plugin == "" {
			continue
		}
		plugin := pluginOfContext(s, place.Context)
		offers := Offers(s, place.Context)
		switch {
		case plugin != nil && plugin.Status == model.Ignored:
			g.addNote("The plugin %s does not load as it stands. Its skills, agents and commands can be had one by one.", place.Plugin)
		case place.Status == model.Ignored:
			g.addNote("Installing the plugin %s would not bring this, since it does not load there.", place.Plugin)
		case len(offers) == 0:
			unoffered = cmp.Or(unoffered, &item.Placements[i])
		default:
			for _, offer := range offers {
				g.addInstallCommands(s, offer, plugin)
			}
		}
	}
	if len(g.Recipes) > 0 {
		g.Notes = nil
		slices.SortStableFunc(g.Recipes, func(a, b Recipe) int { return a.sortPriority(item) - b.sortPriority(item) })
	} else if unoffered != nil {
		g.addSingleSessionCommands(Upstream(s, item.Repo), *unoffered)
	}
}

func pluginOfContext(s *index.Snapshot, contextID string) *model.Item {
	if context := s.Context(contextID); context != nil {
		for member := range context.All() {
			if member.Item.Kind == model.Plugin {
				return member.Item
			}
		}
	}
	return nil
}

// sortPriority returns a sort key for a set of install commands, where lower is better. It prefers real marketplaces to test fixtures, then
// marketplaces that need no clone, then the item's own repository.
func (r Recipe) sortPriority(item *model.Item) int {
	distance := 0
	for _, worse := range []bool{r.Marketplace.Aside != "", r.Local, r.Marketplace.Repo != item.Repo} {
		distance *= 2
		if worse {
			distance++
		}
	}
	return distance
}

func (g *Guide) addSingleSessionCommands(up git.Upstream, place model.Placement) {
	g.addNote("No marketplace among the sources offers the plugin %s, so /plugin install cannot find it.", place.Plugin)
	dir := place.Root
	if clone, folder := gitCloneCommand(up); clone != "" {
		g.Trial, dir = []string{clone}, path.Join(folder, up.Folder, dir)
	} else {
		g.addNote("%s Start at the top of a copy of it.", whyURLIsUnusable(up))
	}
	if word, ok := quoteForShell(withDotSlashPrefix(dir)); ok {
		g.Trial = append(g.Trial, "claude --plugin-dir "+word)
	} else {
		g.Trial = nil
	}
}
