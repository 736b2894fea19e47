package flow

import (
	"cmp"
	"slices"
	"sync"
)

// Map shows a repository grouped into plugins, packages and collections. The groups whose node ids are in open are expanded.
// An arrow joins two parts of one group, and counts the calls between them. MaxMapNodes and MaxMapArrows limit the size.
func (g *Graph) Map(repo string, open []string) Flow {
	flow := Flow{Title: repo, Nodes: []Node{}, Edges: []Arrow{}}
	folded, _ := g.folded.LoadOrStore(repo, sync.OnceValue(func() []*mapEntry { return g.groupRepoItems(repo) }))
	parts := folded.(func() []*mapEntry)()
	room := MaxMapNodes - len(parts)
	var show func(parts []*mapEntry, inside string)
	show = func(parts []*mapEntry, inside string) {
		arrows, undrawn := g.arrowsBetween(parts)
		flow.Edges = append(flow.Edges, arrows...)
		for _, p := range parts {
			node := p.node
			node.Inside, node.Beyond = inside, undrawn[node.ID]
			node.Open = len(p.parts) > 0 && len(p.parts) <= room && slices.Contains(open, node.ID)
			flow.Nodes = append(flow.Nodes, node)
			if node.Open {
				room -= len(p.parts)
				show(p.parts, node.ID)
			}
		}
	}
	show(parts, "")
	return flow
}

// arrowsBetween returns one arrow for each pair of map entries that have calls between them. undrawn counts, for each entry, the outgoing
// calls that get no arrow.
func (g *Graph) arrowsBetween(parts []*mapEntry) (arrows []Arrow, undrawn map[string]int) {
	holder := map[string]*mapEntry{}
	for _, p := range parts {
		for _, item := range p.items {
			holder[item.ID] = p
		}
	}
	undrawn = map[string]int{}
	for _, from := range parts {
		arrowTo := map[*mapEntry]int{}
		for _, item := range from.items {
			if !item.Kind.Callable() {
				continue
			}
			for _, edge := range g.oneEdgePerNeighbour(item.ID, Out, false) {
				to := holder[edge.To]
				if to == nil {
					undrawn[from.node.ID]++
				}
				if to == nil || to == from {
					continue
				}
				if _, exists := arrowTo[to]; !exists {
					arrowTo[to] = len(arrows)
					arrows = append(arrows, Arrow{From: from.node.ID, To: to.node.ID, Evidence: *edge})
				}
				arrows[arrowTo[to]].Count++
			}
		}
	}
	if len(arrows) <= MaxMapArrows {
		return arrows, undrawn
	}
	// There are too many arrows. Between groups, those with most calls are kept. Between items all arrows count the same, and
	// an arbitrary selection would mislead, so none is kept.
	keep := 0
	if parts[0].node.Type == GroupNode {
		keep = MaxMapArrows
		slices.SortStableFunc(arrows, func(a, b Arrow) int { return cmp.Compare(b.Count, a.Count) })
	}
	for _, arrow := range arrows[keep:] {
		undrawn[arrow.From] += arrow.Count
	}
	return arrows[:keep], undrawn
}
