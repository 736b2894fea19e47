package diagram

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// sequenceCall is one call in a sequence diagram, together with the calls that the called item makes in turn.
type sequenceCall struct {
	// edge is the arrow from the caller. It is nil for the first step, in which the user starts the root item.
	edge  *flow.Arrow
	node  *flow.Node
	steps []*sequenceCall
	// again is true when an earlier line of the caller makes the same call.
	again bool
	// repeat is true if the called item's own calls are already drawn elsewhere in the diagram, and so are not drawn here.
	repeat bool
	phase  phase
}

// phase says whether a called item runs in its caller's context window or in a separate one. The value is empty for a failing or uncertain
// call, a preloaded skill and a call that closes a cycle.
type phase string

const (
	inline   phase = "inline"
	separate phase = "own context"
)

// maxRepeatedSteps limits how many steps a sequence diagram may use to draw again the calls of an item that it has already drawn.
const maxRepeatedSteps = 60

// callTreeBuilder turns a flow, which is a graph, into a tree of calls.
type callTreeBuilder struct {
	*view
	// running holds the nodes on the current call stack. shown holds the nodes whose calls were already drawn at their shortest distance
	// from the root.
	running, shown map[string]bool
	spare          int
}

// buildCallTree returns the tree of the root's calls, in the order in which they appear in the text, down to the flow's depth.
func (v *view) buildCallTree() *sequenceCall {
	u := &callTreeBuilder{view: v, running: map[string]bool{}, shown: map[string]bool{}, spare: maxRepeatedSteps}
	first := &sequenceCall{node: v.root}
	u.addNestedCalls(first, 0)
	return first
}

func (u *callTreeBuilder) addNestedCalls(c *sequenceCall, depth int) {
	edge, node := c.edge, c.node
	if edge != nil && (u.touchesSummaryNode(edge) || isPossibleCall(edge) || edgeProblem(&edge.Evidence) != "") {
		return
	}
	c.repeat = u.running[node.ID]
	if c.repeat {
		return
	}
	steps := u.callsInSourceOrder(node)
	forks := slices.ContainsFunc(steps, func(step *sequenceCall) bool { return step.edge.Evidence.Type == model.Fork })
	switch {
	case edge != nil && edge.Evidence.Type == model.Preload:
	case node.Separate && !forks: // if it forks, the separate context is drawn on the agent that it forks into
		c.phase = separate
	case edge != nil && !forks:
		c.phase = inline
	}
	if depth >= cmp.Or(u.Options.Depth, flow.DefaultDepth) {
		steps = slices.DeleteFunc(steps, func(step *sequenceCall) bool { return !u.isDrawnInsideSource(step.edge) })
	}
	switch {
	case depth == node.Distance && !u.shown[node.ID]:
		u.shown[node.ID] = true
	case len(steps) > u.spare:
		c.repeat = true
		return
	default:
		u.spare -= len(steps)
	}
	c.steps, u.running[node.ID] = steps, true
	for _, step := range steps {
		if u.isDrawnInsideSource(step.edge) {
			u.addNestedCalls(step, depth)
		} else {
			u.addNestedCalls(step, depth+1)
		}
	}
	u.running[node.ID] = false
}

// arrowLabelSuffix returns the text to append to the label of a call's arrow.
func (c *sequenceCall) arrowLabelSuffix() string {
	if c.again {
		return " again"
	}
	return ""
}

// participants lists the nodes of the call tree once each, in the order of their first appearance.
func (c *sequenceCall) participants() []*flow.Node {
	var nodes []*flow.Node
	seen := map[string]bool{}
	c.forEachCall(func(c *sequenceCall) {
		if id := itemKeyOfNode(c.node); !seen[id] {
			seen[id], nodes = true, append(nodes, c.node)
		}
	})
	return nodes
}

func (c *sequenceCall) forEachCall(visit func(*sequenceCall)) {
	visit(c)
	for _, step := range c.steps {
		step.forEachCall(visit)
	}
}

// userRequestLabel returns the label of the first arrow of a sequence diagram, which says how the user starts the item.
func userRequestLabel(node *flow.Node) string {
	if node.Kind == model.Command || node.Manual {
		return "types the command"
	}
	return "asks"
}

// returnArrowLabel returns the label of a call's return arrow, or "" if the call has no return arrow. A skill that runs inline has none,
// because the same conversation continues.
func (c *sequenceCall) returnArrowLabel() string {
	switch {
	case c.edge == nil:
		return "answers"
	case c.phase == separate:
		return "returns"
	}
	return ""
}
