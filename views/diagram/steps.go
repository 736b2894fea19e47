package diagram

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// steps lists a node's calls, once for each line that makes one: the preloads,
// then its own file, then its other files, then "and 37 more".
func (v *view) steps(node *flow.Node) (steps []*call) {
	for _, edge := range v.out[node.ID] {
		if !edge.Evidence.Type.Call() && !mayCall(edge) {
			continue
		}
		steps = append(steps, &call{edge: firstOnly(edge), node: v.nodes[edge.To]})
		if edge.Evidence.Type.Call() && !v.isSummary(edge) {
			for _, later := range repeats(edge) {
				steps = append(steps, &call{edge: &later, node: v.nodes[edge.To], again: true})
			}
		}
	}
	part := func(c *call) int {
		return slices.Index([]bool{v.isEmbedded(c.edge), !v.isSummary(c.edge) && c.edge.Evidence.Path == node.Path, !v.isSummary(c.edge), true}, true)
	}
	slices.SortStableFunc(steps, func(a, b *call) int {
		x, y := &a.edge.Evidence, &b.edge.Evidence
		return cmp.Or(cmp.Compare(part(a), part(b)), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Line, y.Line))
	})
	return steps
}

func firstOnly(edge *flow.Arrow) *flow.Arrow {
	first := *edge
	first.Evidence.Repeats = nil
	return &first
}

// maxRepeats bounds how often one call is drawn again. The graph's label has the full count.
const maxRepeats = 20

// repeats gives an arrow for each later line that makes an arrow's call again.
func repeats(edge *flow.Arrow) (later []flow.Arrow) {
	lines := edge.Evidence.Occurrences()[1:]
	for _, at := range lines[:min(len(lines), maxRepeats)] {
		arrow := *firstOnly(edge)
		arrow.Evidence.Path, arrow.Evidence.Line, arrow.Evidence.Sentence = at.Path, at.Line, at.Sentence
		arrow.Evidence.Why, arrow.Choice = "", false // they speak of the first line
		later = append(later, arrow)
	}
	return later
}
