// Package flow answers questions about the edges between items: where flows
// start, what one looks like, who depends on an item, and how a repository's
// parts relate. Every answer is small enough to draw.
package flow

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
)

// Graph indexes edges by both ends. It is safe for concurrent use, and the
// slices that it returns must not be changed.
type Graph struct {
	items   []*model.Item
	index   map[string]int
	out, in [][]*model.Edge
	entries func() []model.EntryPoint
	// folded holds the parts of the maps drawn so far, by repository.
	folded sync.Map
}

// New indexes the items and edges of all repositories. It keeps both slices.
func New(items []*model.Item, edges []model.Edge) *Graph {
	g := &Graph{
		items: items,
		index: make(map[string]int, len(items)),
		out:   make([][]*model.Edge, len(items)),
		in:    make([][]*model.Edge, len(items)),
	}
	for i, item := range items {
		g.index[item.ID] = i
	}
	for i := range edges {
		edge := &edges[i]
		from, known := g.index[edge.From]
		if !known {
			continue
		}
		g.out[from] = append(g.out[from], edge)
	}
	for i, out := range g.out {
		slices.SortStableFunc(out, readingOrder(items[i].Path))
		for _, edge := range out {
			if to, known := g.index[edge.To]; known {
				g.in[to] = append(g.in[to], edge)
			}
		}
	}
	g.entries = sync.OnceValue(g.findEntries)
	return g
}

// readingOrder sorts evidence by line, an item's own file before its others.
func readingOrder(own string) func(a, b *model.Edge) int {
	return func(a, b *model.Edge) int {
		switch {
		case a.Path == b.Path:
			return cmp.Compare(a.Line, b.Line)
		case a.Path == own:
			return -1
		case b.Path == own:
			return 1
		}
		return cmp.Compare(a.Path, b.Path)
	}
}

// Out returns the edges that start at an item, in reading order.
func (g *Graph) Out(id string) []model.Edge { return values(g.edgesAt(id, model.Out)) }

// In returns the edges that end at an item.
func (g *Graph) In(id string) []model.Edge { return values(g.edgesAt(id, model.In)) }

func (g *Graph) edgesAt(id string, way model.Direction) []*model.Edge {
	i, known := g.index[id]
	switch {
	case !known:
		return nil
	case way == model.In:
		return g.in[i]
	}
	return g.out[i]
}

func (g *Graph) item(id string) *model.Item {
	if i, known := g.index[id]; known {
		return g.items[i]
	}
	return nil
}

func values(edges []*model.Edge) []model.Edge {
	all := make([]model.Edge, len(edges))
	for i, edge := range edges {
		all[i] = *edge
	}
	return all
}

// leadsOn reports whether an edge brings in its target, and so whatever the
// target brings in.
func leadsOn(edge *model.Edge) bool {
	return edge.State == model.Resolved && (edge.Type.Call() || edge.Type == model.Import)
}

func broken(edge *model.Edge) bool {
	return edge.State == model.Missing || edge.State == model.Blocked
}
