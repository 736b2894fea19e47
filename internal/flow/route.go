package flow

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Route returns the shortest chain of calls from one item to another, if there is one.
func (g *Graph) Route(from, to string) []model.Edge {
	reachedBy := map[string]model.Edge{from: {}}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range g.Out(queue[0]) {
			if _, seen := reachedBy[edge.To]; !seen && edge.Type.Call() && edge.State == model.Resolved {
				reachedBy[edge.To], queue = edge, append(queue, edge.To)
			}
		}
	}
	var route []model.Edge
	for edge := reachedBy[to]; edge.From != ""; edge = reachedBy[edge.From] {
		route = append(route, edge)
	}
	slices.Reverse(route)
	return route
}

// removeHiddenBranches removes the hidden items from a flow, and also every node that is connected to the root only through a hidden item.
func removeHiddenBranches(flow Flow, hidden []string) Flow {
	if len(hidden) == 0 {
		return flow
	}
	nodes := map[string]Node{}
	for _, node := range flow.Nodes {
		nodes[node.ID] = node
	}
	kept := map[string]bool{flow.Root: true}
	keep := func(id, beside string) bool {
		node := nodes[id]
		if kept[id] || !kept[beside] || node.Type == ItemNode && slices.Contains(hidden, node.Item) || node.Inside != "" &&
			!kept[node.Inside] {
			return false
		}
		kept[id] = true
		return true
	}
	for grew := true; grew; {
		grew = false
		for _, edge := range flow.Edges {
			// A called node is kept if its caller is kept. Among the root's callers, a node is kept if the node that it calls is kept.
			grew = nodes[edge.To].Distance >= 0 && keep(edge.To, edge.From) || nodes[edge.From].Distance < 0 && keep(edge.From, edge.To) || grew
		}
	}
	flow.Nodes = slices.DeleteFunc(flow.Nodes, func(node Node) bool { return !kept[node.ID] })
	flow.Edges = slices.DeleteFunc(flow.Edges, func(edge Arrow) bool { return !kept[edge.From] || !kept[edge.To] })
	return flow
}
