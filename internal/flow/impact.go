package flow

import "github.com/skillatlas/skillatlas/index/model"

// Impact lists what a rename or removal of an item would affect, the nearest
// first: whatever calls, permits, hooks, uses or imports it, and then whatever
// calls or imports those that run it. Of mentions, only those that may be calls count.
func (g *Graph) Impact(id string) []Caller {
	callers := []Caller{}
	listed, followed := map[string]bool{id: true}, map[string]bool{id: true}
	level := []string{id}
	for distance := 1; len(level) > 0; distance++ {
		var next []string
		for _, callee := range level {
			for _, edge := range g.links(callee, In, true) {
				runs := leadsOn(edge) || edge.Doubtful
				if !runs && (edge.Type == model.Mention || distance > 1) {
					continue
				}
				if !listed[edge.From] {
					listed[edge.From] = true
					callers = append(callers, Caller{Item: edge.From, Distance: distance, Edge: *edge})
				}
				if runs && !followed[edge.From] {
					followed[edge.From] = true
					next = append(next, edge.From)
				}
			}
		}
		level = next
	}
	return callers
}
