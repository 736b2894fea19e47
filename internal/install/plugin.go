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

func (g *Guide) addMarketplace(s *index.Snapshot, market *model.Item) {
	if !market.Status.Usable() {
		g.note("This marketplace cannot be added until its file is corrected.")
		return
	}
	g.addRecipe(s, resolve.Offer{Marketplace: market}, nil)
}

// addPlugin covers every plugin that holds the item, since one file may be linked into several.
func (g *Guide) addPlugin(s *index.Snapshot, item *model.Item) {
	var unoffered *model.Placement
	for i, place := range item.Placements {
		if place.Plugin == "" {
			continue
		}
		plugin := pluginOf(s, place.Context)
		offers := Offers(s, place.Context)
		switch {
		case plugin != nil && plugin.Status == model.Ignored:
			g.note("The plugin %s does not load as it stands. Its skills, agents and commands can be had one by one.", place.Plugin)
		case place.Status == model.Ignored:
			g.note("Installing the plugin %s would not bring this, since it does not load there.", place.Plugin)
		case len(offers) == 0:
			unoffered = cmp.Or(unoffered, &item.Placements[i])
		default:
			for _, offer := range offers {
				g.addRecipe(s, offer, plugin)
			}
		}
	}
	if len(g.Recipes) > 0 {
		g.Notes = nil
		slices.SortStableFunc(g.Recipes, func(a, b Recipe) int { return a.rank(item) - b.rank(item) })
	} else if unoffered != nil {
		g.addTrial(Upstream(s, item.Repo), *unoffered)
	}
}

func pluginOf(s *index.Snapshot, contextID string) *model.Item {
	if at := slices.IndexFunc(s.Contexts, func(c *model.Context) bool { return c.ID == contextID }); at >= 0 {
		for member := range s.Contexts[at].All() {
			if member.Item.Kind == model.Plugin {
				return member.Item
			}
		}
	}
	return nil
}

// rank orders recipes, the lowest first. It prefers real marketplaces to fixtures, then those that need no clone, then the
// item's own repository.
func (r Recipe) rank(item *model.Item) int {
	distance := 0
	for _, worse := range []bool{r.Marketplace.Aside != "", r.Local, r.Marketplace.Repo != item.Repo} {
		distance *= 2
		if worse {
			distance++
		}
	}
	return distance
}

func (g *Guide) addTrial(up git.Upstream, place model.Placement) {
	g.note("No marketplace among the sources offers the plugin %s, so /plugin install cannot find it.", place.Plugin)
	dir := place.Root
	if clone, folder := cloneLine(up); clone != "" {
		g.Trial, dir = []string{clone}, path.Join(folder, up.Folder, dir)
	} else {
		g.note("%s Start at the top of a copy of it.", whyNoAddress(up))
	}
	if word, ok := shellWord(relative(dir)); ok {
		g.Trial = append(g.Trial, "claude --plugin-dir "+word)
	} else {
		g.Trial = nil
	}
}
