package calls

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Graph indexes edges by both ends. It is safe for concurrent use, and nothing reached through it may be changed.
type Graph struct {
	Items []*model.Item
	// Index maps an item's id to its place in Items.
	Index   map[string]int
	out, in [][]*model.Edge
}

// NewGraph indexes the items and edges of all repositories. It keeps both slices.
func NewGraph(items []*model.Item, edges []model.Edge) *Graph {
	g := &Graph{
		Items: items,
		Index: make(map[string]int, len(items)),
		out:   make([][]*model.Edge, len(items)),
		in:    make([][]*model.Edge, len(items)),
	}
	for i, item := range items {
		g.Index[item.ID] = i
	}
	for i := range edges {
		edge := &edges[i]
		from, known := g.Index[edge.From]
		if !known {
			continue
		}
		g.out[from] = append(g.out[from], edge)
	}
	for i, out := range g.out {
		slices.SortStableFunc(out, readingOrder(items[i].Path))
		for _, edge := range out {
			if to, known := g.Index[edge.To]; known {
				g.in[to] = append(g.in[to], edge)
			}
		}
	}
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
func (g *Graph) Out(id string) []model.Edge { return values(g.EdgesAt(id, false)) }

// In returns the edges that end at an item.
func (g *Graph) In(id string) []model.Edge { return values(g.EdgesAt(id, true)) }

// EdgesAt is Out, or with incoming set In, without copying the edges.
func (g *Graph) EdgesAt(id string, incoming bool) []*model.Edge {
	i, known := g.Index[id]
	switch {
	case !known:
		return nil
	case incoming:
		return g.in[i]
	}
	return g.out[i]
}

func values(edges []*model.Edge) []model.Edge {
	all := make([]model.Edge, len(edges))
	for i, edge := range edges {
		all[i] = *edge
	}
	return all
}
