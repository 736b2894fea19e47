package diagram

import "github.com/skillatlas/skillatlas/index/model"

// call is one step of a sequence, with the steps that it leads to.
type call struct {
	// edge is nil for the user's request, which starts the root.
	edge  *model.FlowEdge
	node  *model.FlowNode
	steps []*call
	// repeat is true when an earlier call has shown the node's steps.
	repeat bool
	phase  phase
}

// phase tells where a call runs. A call that fails, a preload and a cycle have none.
type phase string

const (
	inline   phase = "inline"
	separate phase = "own context"
)

// calls unfolds the root's calls in the order of their text.
func (v *view) calls() *call {
	seen := map[string]bool{}
	var unfold func(edge *model.FlowEdge, node *model.FlowNode) *call
	unfold = func(edge *model.FlowEdge, node *model.FlowNode) *call {
		c := &call{edge: edge, node: node, repeat: seen[node.ID]}
		if edge != nil && (v.summed(edge) || trouble(&edge.Evidence) != "") {
			return c
		}
		seen[node.ID] = true
		forks := false
		for _, next := range v.out[node.ID] {
			forks = forks || next.Evidence.Type == model.Fork
			if !c.repeat && next.Evidence.Type.Call() {
				c.steps = append(c.steps, unfold(next, v.nodes[next.To]))
			}
		}
		switch {
		case edge != nil && (edge.Evidence.Type == model.Preload || edge.Cycle && c.repeat):
		case node.Separate && !forks: // else the context is that of the agent
			c.phase = separate
		case edge != nil && !forks:
			c.phase = inline
		}
		return c
	}
	return unfold(nil, v.root)
}

// participants lists each thing that takes part, as it first appears.
func (c *call) participants() []*model.FlowNode {
	var nodes []*model.FlowNode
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
func request(node *model.FlowNode) string {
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
