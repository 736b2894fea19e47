// Package flow answers questions about the edges between items: where flows
// start, what one looks like, who depends on an item, and how a repository's
// parts relate. Every answer is small enough to draw.
package flow

import (
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
)

// Graph walks the calls of a snapshot. It is safe for concurrent use.
type Graph struct {
	*calls.Graph
	entries func() []EntryPoint
	// folded caches, for each repository, the items grouped into plugins, packages and collections for the repository map.
	folded sync.Map
}

type graphCacheKey struct{}

// GraphOf returns the call graph of a snapshot. The graph is built once and cached.
func GraphOf(s *index.Snapshot) *Graph {
	return index.Derived(s, graphCacheKey{}, func() *Graph { return newGraph(s.Graph()) })
}

func newGraph(edges *calls.Graph) *Graph {
	g := &Graph{Graph: edges}
	g.entries = sync.OnceValue(g.findEntryPoints)
	return g
}

func (g *Graph) edgesAt(id string, way Direction) []*model.Edge { return g.EdgesAt(id, way == In) }

func (g *Graph) itemByID(id string) *model.Item {
	if i, known := g.Index[id]; known {
		return g.Items[i]
	}
	return nil
}

// runsOrLoadsTarget reports whether an edge makes its target run or load, so that the target's own edges matter too.
func runsOrLoadsTarget(edge *model.Edge) bool {
	return edge.State == model.Resolved && (edge.Type.Call() || edge.Type == model.Import)
}

func isMissingOrBlocked(edge *model.Edge) bool {
	return edge.State == model.Missing || edge.State == model.Blocked
}
