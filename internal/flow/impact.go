package flow

import "github.com/skillatlas/skillatlas/index/model"

// Caller is an item that depends on another, directly or through others.
type Caller struct {
	// Item is the caller's id.
	Item string `json:"item"`
	// Distance is 1 for a direct caller.
	Distance int `json:"distance"`
	// Edge is the reference in the caller's file that starts the chain of references to the item.
	Edge model.Edge `json:"edge"`
}

// Impact lists the items that would be affected if an item were renamed or removed, the nearest first. The list starts with every item that
// refers to the item directly, followed by the callers and importers of those items. A mention counts only if it may be a call.
func (g *Graph) Impact(id string) []Caller {
	callers := []Caller{}
	listed, followed := map[string]bool{id: true}, map[string]bool{id: true}
	level := []string{id}
	for distance := 1; len(level) > 0; distance++ {
		var next []string
		for _, callee := range level {
			for _, edge := range g.oneEdgePerNeighbour(callee, In, true) {
				runs := runsOrLoadsTarget(edge) || edge.Doubtful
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
