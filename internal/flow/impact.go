package flow

import "github.com/skillatlas/skillatlas/index/model"

// Caller is an item that depends on another, directly or through others.
type Caller struct {
	// Item is the caller's id.
	Item string `json:"item"`
	// Distance is 1 for a direct caller.
	Distance int `json:"distance"`
	// Edge is the caller's own reference, the first on the way to the item.
	Edge model.Edge `json:"edge"`
}

// Impact lists the items that a rename or removal would affect, the nearest first. It starts with every item that calls,
// permits, hooks, uses or imports this one, and then follows calls and imports upwards. A mention counts only if it may be a
// call.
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
