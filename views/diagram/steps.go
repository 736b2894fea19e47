package diagram

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// steps lists a node's calls, with one entry for each line that makes a call. Preloads come first, then the calls in the node's own file,
// then those in its other files, and last the summary "and 37 more".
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
		switch {
		case v.isEmbedded(c.edge):
			return 0
		case v.isSummary(c.edge):
			return 3
		case c.edge.Evidence.Path == node.Path:
			return 1
		}
		return 2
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

// maxRepeats limits how often a sequence diagram repeats the same call. The label in the graph view has the full count.
const maxRepeats = 20

// repeats returns one edge for each further line that makes the same call as edge.
func repeats(edge *flow.Arrow) (later []flow.Arrow) {
	lines := edge.Evidence.Occurrences()[1:]
	for _, at := range lines[:min(len(lines), maxRepeats)] {
		arrow := *firstOnly(edge)
		arrow.Evidence.Path, arrow.Evidence.Line, arrow.Evidence.Sentence = at.Path, at.Line, at.Sentence
		arrow.Evidence.Why, arrow.Choice = "", false // these apply only to the first line
		later = append(later, arrow)
	}
	return later
}
