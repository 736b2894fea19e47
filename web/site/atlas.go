package site

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/internal/atlas"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// addAtlasPages adds the front page, and a page for each map that clicks can reach from there.
func (c *catalogueBuilder) addAtlasPages(ctx context.Context) error {
	start := atlas.Query{WithoutFindings: !c.Catalogue.Findings}
	front, err := start.Answer(ctx, c.Snapshot)
	if err != nil {
		return err
	}
	c.addCatalogueOnlyPage(link.OverviewPage, frontFile, func(f views.Frame) templ.Component { return views.Front(f, front) })
	for waiting := [][]atlas.Query{linkedMaps(front)}; len(waiting) > 0; waiting = waiting[1:] {
		for _, query := range waiting[0] {
			address := link.Atlas(query)
			if c.planned[address] != nil {
				continue
			}
			next, err := query.Answer(ctx, c.Snapshot)
			if err != nil {
				return err
			}
			if other := c.pageInPlaceOfMap(next); other != nil {
				c.planned[address] = other
				continue
			}
			waiting = append(waiting, linkedMaps(next))
			// The map is laid out again for its page, since all maps together would take much memory.
			c.addPage(address, "topic/"+safeFileName("map", address)+".html", func() (templ.Component, error) {
				shown, unanswered := query.Answer(ctx, c.Snapshot)
				frame, err := c.Frame(link.CatalogueMapPage)
				return views.CatalogueMap(frame, shown), errors.Join(unanswered, err)
			})
		}
	}
	return nil
}

// pageInPlaceOfMap returns a page that makes a map needless, or nil. A map of one item gives way to the item's page, and a map of some
// kinds in a plugin or a repository gives way to its list.
func (c *catalogueBuilder) pageInPlaceOfMap(a atlas.Atlas) *plannedPage {
	if a.Items == 1 {
		return c.planned[link.Item(a.Wide.Tiles[0].Item.ID)]
	}
	if a.Query.Only == nil || a.Query.HasRange() {
		return nil
	}
	filters := url.Values{"repo": {a.Query.Repo}, "context": {a.Query.Part}}
	if len(a.Shares) == 1 {
		filters.Set("kind", string(a.Shares[0].Kind))
	}
	return c.planned[c.topicURLForFilters(filters)]
}

// linkedMaps lists the maps that a map's tiles and path lead to.
func linkedMaps(a atlas.Atlas) (queries []atlas.Query) {
	add := func(place atlas.Place) {
		a.Query.Place = place
		queries = append(queries, a.Query)
	}
	for _, tile := range slices.Concat(a.Wide.Tiles, a.Narrow.Tiles) {
		if tile.Item == nil {
			add(tile.Place)
		}
	}
	for _, step := range a.Path {
		add(step.Place)
	}
	return queries
}
