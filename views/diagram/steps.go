package diagram

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// callsInSourceOrder lists a node's calls, with one entry for each line that makes a call. Preloads come first, then the calls in the
// node's own file, then those in its other files, and last the summary "and 37 more".
func (v *view) callsInSourceOrder(node *flow.Node) (steps []*sequenceCall) {
	for _, edge := range v.out[node.ID] {
		if !edge.Evidence.Type.Call() && !isPossibleCall(edge) {
			continue
		}
		steps = append(steps, &sequenceCall{edge: edgeWithoutRepeats(edge), node: v.nodes[edge.To]})
		if edge.Evidence.Type.Call() && !v.touchesSummaryNode(edge) {
			for _, later := range repeats(edge) {
				steps = append(steps, &sequenceCall{edge: &later, node: v.nodes[edge.To], again: true})
			}
		}
	}
	part := func(c *sequenceCall) int {
		switch {
		case v.isDrawnInsideSource(c.edge):
			return 0
		case v.touchesSummaryNode(c.edge):
			return 3
		case c.edge.Evidence.Path == node.Path:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(steps, func(a, b *sequenceCall) int {
		x, y := &a.edge.Evidence, &b.edge.Evidence
		return cmp.Or(cmp.Compare(part(a), part(b)), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Line, y.Line))
	})
	return steps
}

func edgeWithoutRepeats(edge *flow.Arrow) *flow.Arrow {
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
		arrow := *edgeWithoutRepeats(edge)
		arrow.Evidence.Path, arrow.Evidence.Line, arrow.Evidence.Sentence = at.Path, at.Line, at.Sentence
		arrow.Evidence.Why, arrow.Choice = "", false // these apply only to the first line
		later = append(later, arrow)
	}
	return later
}
