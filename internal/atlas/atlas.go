// Package atlas lays out the inventory as a treemap: repositories, their parts, and their items. A part is a package, a plugin, or a
// collection of files that Claude Code does not load. The map's order is by size, the largest first, at each of the three levels.
package atlas

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
)

// Size says what the area of a tile stands for.
type Size string

// An area stands for the number of items, or for the tokens that the items add to every conversation.
const (
	ByCount  Size = "count"
	ByTokens Size = "tokens"
)

// Place selects the items that a map shows. Its zero value selects all of them.
type Place struct {
	Repo string `param:"in"`
	// Part is the id of a package, plugin or collection.
	Part string `param:"part"`
	// From and To cut a range out of the items of the repository or part, in the map's order. A To of 0 means the end.
	From int `param:"from"`
	To   int `param:"to"`
	// Only holds the keys of the categories to show.
	Only []string `param:"only"`
}

// Whole returns the place's repository or part, without its range and its categories.
func (p Place) Whole() Place { return Place{Repo: p.Repo, Part: p.Part} }

// HasRange reports whether From or To is set.
func (p Place) HasRange() bool { return p.From+p.To > 0 }

// Query asks for the map of one place. Its words and filters choose the items to highlight.
type Query struct {
	Place
	Size    Size   `param:"size"`
	Colour  Colour `param:"colour"`
	Text    string `param:"q"`
	Filters index.Filters
	// WithoutFindings keeps errors and warnings off the map, for a catalogue that does not publish them.
	WithoutFindings bool
}

// Atlas is the map of one place, with the figures that go beside it.
type Atlas struct {
	Query Query
	// Sizes and Colours list the choices that the inventory has data for.
	Sizes   []Size
	Colours []Colour
	// Path leads from the whole inventory to the place.
	Path []Group
	// Folder is set if the map has no frames to say where its items lie. It is the folder that holds most of them.
	Folder string
	Totals
	// Searched is set if the query has words or filters. Cause explains filters that find nothing.
	Searched bool
	Cause    string
	// Wide and Narrow show the same items, for a desktop and for a phone.
	Wide, Narrow Layout
	Cost         Cost
}

// Group is a repository, a part of one, or several items that share a tile.
type Group struct {
	Place
	// Part is set for a repository or a part.
	Part *index.Part
	Totals
}

// Totals sums up some items.
type Totals struct {
	Items, Tokens, Hits int
	// Faulty counts the items that have an error or a warning.
	Faulty int
	// Shares splits the items by category, in the order of the legend.
	Shares []Share
}

// Share is the part of some items that falls into one category.
type Share struct {
	Category
	Items, Size int
}

// Cost tells what in a place adds most to every conversation. All of it is estimated.
type Cost struct {
	// Items lists the costliest items. Part is the costliest package or plugin, and is nil if nothing costs anything.
	Items []health.Weight
	Part  *Group
	// Tokens is all that loads in Part, with what it inherits and what the map leaves out.
	Tokens int
	// Listing is the list of skills and commands that the model sees in ListingPart, where the map's items add most to such a list.
	Listing     health.Listing
	ListingPart *index.Part
}

const costliestShown = 3

// Answer checks the query and lays out its map.
func (q Query) Answer(ctx context.Context, s *index.Snapshot) (Atlas, error) {
	if err := cmp.Or(question.OneOf("size", q.Size, ByCount, ByTokens), question.OneOf("colour", q.Colour, allColours...),
		s.CheckRepo(q.Repo)); err != nil {
		return Atlas{}, err
	}
	if q.Part != "" {
		part, err := s.ContextByID(q.Part)
		if err != nil {
			return Atlas{}, err
		}
		q.Repo = part.Repo
	}
	q.Size, q.Colour = cmp.Or(q.Size, ByCount), cmp.Or(q.Colour, ByKind)
	a := Atlas{Query: q, Sizes: []Size{ByCount}, Colours: availableColours(s)}
	if len(orderedEntries(s, ByTokens)) > 0 {
		a.Sizes = append(a.Sizes, ByTokens)
	}
	hits, cause, err := s.Matching(ctx, index.SearchQuery{Text: q.Text, Filters: q.Filters})
	if err != nil {
		return Atlas{}, err
	}
	a.Searched, a.Cause = hits != nil, cause
	v := newView(s, q, hits)
	for _, key := range q.Only {
		if !slices.ContainsFunc(v.categories, func(c Category) bool { return c.Key == key }) {
			return Atlas{}, question.Invalid("the legend has no entry %q", model.Shorten(key, 60))
		}
	}
	a.Totals, a.Path, a.Cost = v.totals(v.shown), q.path(s), v.cost(s)
	if parts := splitBy(v.shown, partOf); len(parts) == 1 {
		a.Folder = parts[0][0].part.mainFolder
	}
	a.Wide, a.Narrow = v.layout(wideWidth), v.layout(narrowWidth)
	return a, nil
}

// view holds the items of one query, each with its category.
type view struct {
	Query
	categories []Category
	// shown is in the map's order, so the items of a repository or of a part are neighbours.
	shown []*cell
}

// cell is an entry with what depends on the query.
type cell struct {
	*entry
	// category is an index into view.categories.
	category int
	hit      bool
	// severity is set if the item has an error or a warning.
	severity model.Severity
}

func newView(s *index.Snapshot, q Query, hits map[string]bool) *view {
	categories, categoryOf := categorize(s, q.Colour)
	v := &view{Query: q, categories: append(categories, unmatched)}
	entries := entriesIn(s, q.Size, q.Whole())
	cells := make([]cell, 0, len(entries))
	for i := range entries {
		e := &entries[i]
		if !q.holds(e) {
			continue
		}
		c := cell{entry: e, category: len(categories), hit: hits[e.item.ID]}
		if e.health <= hasWarning && !q.WithoutFindings {
			c.severity = model.Severity(healthCategories[e.health].Key)
		}
		if hits == nil || c.hit {
			c.category = categoryOf(e)
		}
		if q.Only == nil || slices.Contains(q.Only, v.categories[c.category].Key) {
			cells = append(cells, c)
			v.shown = append(v.shown, &cells[len(cells)-1])
		}
	}
	return v
}

// holds reports whether an entry of the place's repository or part lies in its range.
func (p Place) holds(e *entry) bool {
	rank := p.rank(e)
	return rank >= p.From && (p.To == 0 || rank < p.To)
}

// rank is an item's position among the items of the place's part, of its repository, or of the whole inventory.
func (p Place) rank(e *entry) int {
	switch {
	case p.Part != "":
		return e.rank - e.part.firstRank
	case p.Repo != "":
		return e.rank - e.repo.firstRank
	}
	return e.rank
}

func (v *view) totals(cells []*cell) (t Totals) {
	shares := make([]Share, len(v.categories))
	for _, c := range cells {
		t.Items++
		t.Tokens += c.tokens
		if c.hit {
			t.Hits++
		}
		if c.severity != "" {
			t.Faulty++
		}
		shares[c.category].Items++
		shares[c.category].Size += c.size
	}
	for i, share := range shares {
		if share.Category = v.categories[i]; share.Items > 0 {
			t.Shares = append(t.Shares, share)
		}
	}
	return t
}

// path returns the place's repository and part, as far as it has them.
func (p Place) path(s *index.Snapshot) (path []Group) {
	if p.Repo == "" {
		return nil
	}
	for _, step := range slices.Concat(cachedParts(s, ""), cachedParts(s, p.Repo)) {
		if step.Repo == p.Repo && (step.Context == "" || step.Context == p.Part) {
			path = append(path, Group{Place: Place{Repo: step.Repo, Part: step.Context}, Part: &step})
		}
	}
	return path
}

func (v *view) cost(s *index.Snapshot) (cost Cost) {
	var costliest []*cell
	for _, c := range v.shown {
		if c.tokens > 0 && (len(costliest) < costliestShown || c.tokens > costliest[costliestShown-1].tokens) {
			costliest = append(costliest, c)
			slices.SortStableFunc(costliest, func(a, b *cell) int { return b.tokens - a.tokens })
			costliest = costliest[:min(len(costliest), costliestShown)]
		}
	}
	for _, c := range costliest {
		cost.Items = append(cost.Items, health.Weight{Ref: c.item.Ref(), Tokens: c.tokens})
	}
	longestListing := 0
	for _, run := range splitBy(v.shown, partOf) {
		if tokens := listedTokens(run); tokens > longestListing {
			longestListing, cost.ListingPart = tokens, &run[0].part.Part
		}
		if t := v.totals(run); t.Tokens > 0 && (cost.Part == nil || t.Tokens > cost.Part.Tokens) {
			cost.Part = &Group{Place: run[0].part.place(), Part: &run[0].part.Part, Totals: t}
		}
	}
	if cost.Part != nil {
		cost.Tokens = health.TokensOf(s, s.Context(cost.Part.Place.Part))
	}
	if cost.ListingPart != nil {
		cost.Listing = health.ListingOf(s, s.Context(cost.ListingPart.Context))
	}
	return cost
}

// listedTokens is what some items add to the list of skills and commands.
func listedTokens(cells []*cell) (tokens int) {
	for _, c := range cells {
		if c.item.Kind.Namespace() == model.Skill {
			tokens += c.tokens
		}
	}
	return tokens
}
