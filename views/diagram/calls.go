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
	// repeat is true when the node's steps are left to another call.
	repeat bool
	phase  phase
}

// phase tells where a call runs. A call that fails or is doubtful, a preload and a cycle have none.
type phase string

const (
	inline   phase = "inline"
	separate phase = "own context"
)

// maxRepeatedSteps bounds the steps that a sequence spends on showing a callee's work once more.
const maxRepeatedSteps = 60

// callTreeBuilder turns a flow into a tree of calls.
type callTreeBuilder struct {
	*view
	// running holds the items that lead to the call at hand, and shown the nodes
	// whose steps stand at their own distance from the root.
	running, shown map[string]bool
	spare          int
}

// calls unfolds the root's calls in the order of their text, down to the flow's depth.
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
	if c.repeat = u.running[node.ID]; c.repeat {
		return
	}
	steps := u.steps(node)
	forks := slices.ContainsFunc(steps, func(step *call) bool { return step.edge.Evidence.Type == model.Fork })
	switch {
	case edge != nil && edge.Evidence.Type == model.Preload:
	case node.Separate && !forks: // else the context is that of the agent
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

// suffix follows the label of a call's arrow.
func (c *call) suffix() string {
	if c.again {
		return " again"
	}
	return ""
}

// participants lists each thing that takes part, as it first appears.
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
