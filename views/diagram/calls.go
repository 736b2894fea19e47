package diagram

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// call is one step of a sequence, with the steps that it leads to.
type call struct {
	// edge is nil for the user's request, which starts the root.
	edge  *flow.Arrow
	node  *flow.Node
	steps []*call
	// again is true when an earlier line of the caller makes the same call.
	again bool
	// repeat is true when this node's own calls are drawn under another call of the same node.
	repeat bool
	phase  phase
}

// phase says whether a call runs in its caller's context or in its own. It is empty for a failing or doubtful call, a preload and a cycle.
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

// calls returns the tree of the root's calls, in the order in which they appear in the text, down to the flow's depth.
func (v *view) calls() *call {
	u := &callTreeBuilder{view: v, running: map[string]bool{}, shown: map[string]bool{}, spare: maxRepeatedSteps}
	first := &call{node: v.root}
	u.unfold(first, 0)
	return first
}

func (u *callTreeBuilder) unfold(c *call, depth int) {
	edge, node := c.edge, c.node
	if edge != nil && (u.isSummary(edge) || mayCall(edge) || edgeProblem(&edge.Evidence) != "") {
		return
	}
	c.repeat = u.running[node.ID]
	if c.repeat {
		return
	}
	steps := u.steps(node)
	forks := slices.ContainsFunc(steps, func(step *call) bool { return step.edge.Evidence.Type == model.Fork })
	switch {
	case edge != nil && edge.Evidence.Type == model.Preload:
	case node.Separate && !forks: // if it forks, the separate context is drawn on the agent that it forks into
		c.phase = separate
	case edge != nil && !forks:
		c.phase = inline
	}
	if depth >= cmp.Or(u.Options.Depth, flow.DefaultDepth) {
		steps = slices.DeleteFunc(steps, func(step *call) bool { return !u.isEmbedded(step.edge) })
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
		if u.isEmbedded(step.edge) {
			u.unfold(step, depth)
		} else {
			u.unfold(step, depth+1)
		}
	}
	u.running[node.ID] = false
}

// suffix returns the text to append to the label of a call's arrow.
func (c *call) suffix() string {
	if c.again {
		return " again"
	}
	return ""
}

// participants lists the nodes of the call tree once each, in the order of their first appearance.
func (c *call) participants() []*flow.Node {
	var nodes []*flow.Node
	seen := map[string]bool{}
	c.each(func(c *call) {
		if id := identity(c.node); !seen[id] {
			seen[id], nodes = true, append(nodes, c.node)
		}
	})
	return nodes
}

func (c *call) each(visit func(*call)) {
	visit(c)
	for _, step := range c.steps {
		step.each(visit)
	}
}

// request is what the user does to start a node.
func request(node *flow.Node) string {
	if node.Kind == model.Command || node.Manual {
		return "types the command"
	}
	return "asks"
}

// reply is the label of the arrow that ends a call, if it has one. An inline
// skill returns nothing: the conversation goes on.
func (c *call) reply() string {
	switch {
	case c.edge == nil:
		return "answers"
	case c.phase == separate:
		return "returns"
	}
	return ""
}
