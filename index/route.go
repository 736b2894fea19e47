package index

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Route returns the shortest chain of calls between two items, whichever of
// them starts it. It is empty where neither leads to the other.
func (s *Snapshot) Route(a, b string) ([]model.Dependant, error) {
	for _, id := range []string{a, b} {
		if _, err := s.item(id); err != nil {
			return nil, err
		}
	}
	if route := s.route(a, b); len(route) > 0 {
		return route, nil
	}
	return s.route(b, a), nil
}

func (s *Snapshot) route(from, to string) []model.Dependant {
	reachedBy := map[string]model.Edge{from: {}}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range s.graph.Out(queue[0]) {
			if _, seen := reachedBy[edge.To]; !seen && edge.Type.Call() && edge.State == model.Resolved {
				reachedBy[edge.To], queue = edge, append(queue, edge.To)
			}
		}
	}
	route := []model.Dependant{}
	for edge := reachedBy[to]; edge.From != ""; edge = reachedBy[edge.From] {
		route = append(route, model.Dependant{Ref: *s.ref(edge.From), Distance: len(route) + 1, Edge: edge})
	}
	slices.Reverse(route)
	return route
}

// withoutBranches drops the nodes of some items, and those that only they connect to the root.
func withoutBranches(flow model.Flow, hidden []string) model.Flow {
	if len(hidden) == 0 {
		return flow
	}
	nodes := map[string]model.FlowNode{}
	for _, node := range flow.Nodes {
		nodes[node.ID] = node
	}
	kept := map[string]bool{flow.Root: true}
	keep := func(id, beside string) bool {
		node := nodes[id]
		if kept[id] || !kept[beside] || node.Type == model.ItemNode && slices.Contains(hidden, node.Item) || node.Inside != "" && !kept[node.Inside] {
			return false
		}
		kept[id] = true
		return true
	}
	for grew := true; grew; {
		grew = false
		for _, edge := range flow.Edges {
			// Callees hang on their callers, and callers of the root on what they call.
			grew = nodes[edge.To].Distance >= 0 && keep(edge.To, edge.From) || nodes[edge.From].Distance < 0 && keep(edge.From, edge.To) || grew
		}
	}
	flow.Nodes = slices.DeleteFunc(flow.Nodes, func(node model.FlowNode) bool { return !kept[node.ID] })
	flow.Edges = slices.DeleteFunc(flow.Edges, func(edge model.FlowEdge) bool { return !kept[edge.From] || !kept[edge.To] })
	return flow
}
