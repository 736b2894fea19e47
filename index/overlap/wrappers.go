package overlap

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// wrapperFrom is the score below which two descriptions are of two jobs, whoever calls whom.
	wrapperFrom = 0.4
	// thinBytes is about a screen of text: room to hand work over, but not to do it.
	thinBytes = 1500
	// mostOtherCallees is how many other items a front may call. With more,
	// the core is one step among many, unless it leads them.
	mostOtherCallees = 3
)

// Handoffs holds the line at which each front hands its work on, by the ids of the front and of its core.
type Handoffs map[string]map[string]*model.Edge

func (h Handoffs) add(front, core string, edge *model.Edge) {
	if h[front] == nil {
		h[front] = map[string]*model.Edge{}
	}
	h[front][core] = edge
}

// through finds the handoff of a front whose core is a front too, as when a
// command starts an agent that preloads a skill.
func (h Handoffs) through(front, core string) (first *model.Edge) {
	for middle, edge := range h[front] {
		if h[middle][core] != nil && (first == nil || cmp.Or(edge.Line-first.Line, cmp.Compare(edge.To, first.To)) < 0) {
			first = edge
		}
	}
	return first
}

// MarkWrappers returns a copy of the overlaps in which each pair of a front and
// its core is a wrapper, and comes last. It stands apart from Analyze because
// edges are no part of what that caches.
func MarkWrappers(overlaps []model.Overlap, edges []model.Edge, inventory Inventory) ([]model.Overlap, Handoffs) {
	c, direct, all := callsAmong(inventory, edges), Handoffs{}, Handoffs{}
	for _, o := range overlaps {
		if o.Score < wrapperFrom {
			continue
		}
		front, core := c.Item(o.A), c.Item(o.B)
		if len(core.Body) < len(front.Body) {
			front, core = core, front // where each calls the other, the shorter is the front
		}
		if edge := c.handoff(front, core, o.Level); edge != nil {
			direct.add(front.ID, core.ID, edge)
		} else if edge := c.handoff(core, front, o.Level); edge != nil {
			direct.add(core.ID, front.ID, edge)
		}
	}
	rivals, wrappers := make([]model.Overlap, 0, len(overlaps)), []model.Overlap{}
	for _, o := range overlaps {
		if o.Score < wrapperFrom {
			rivals = append(rivals, o)
			continue
		}
		front, core := o.A, o.B
		if direct[front][core] == nil && (direct[core][front] != nil || direct.through(core, front) != nil) {
			front, core = core, front
		}
		if edge := cmp.Or(direct[front][core], direct.through(front, core)); edge != nil {
			o.Level, o.Relation, o.Front = model.Near, model.Wrapper, front
			wrappers = append(wrappers, o)
			all.add(front, core, edge)
		} else {
			rivals = append(rivals, o)
		}
	}
	slices.SortFunc(wrappers, worstFirst)
	return append(rivals, wrappers...), all
}

// handoff returns the line that makes front a wrapper of core, or nil. The less
// alike the two descriptions are, the less else the front may do.
func (c calls) handoff(front, core *model.Item, level model.Level) *model.Edge {
	edge := c.callTo(front, core)
	if edge == nil && level == model.Conflict {
		edge = cmp.Or(intendedCall(front, core), c.callByCopy(front, core))
	}
	if edge == nil {
		return nil
	}
	others := c.calleesBeside(front, core)
	thin := len(front.Body) <= thinBytes
	var wraps bool
	switch {
	case level != model.Conflict:
		wraps = others == 0 && !edge.Doubtful && (thin || edge.Declared)
	case front.Kind == core.Kind: // more often the next step of a process
		wraps = others == 0 && (thin || !edge.Doubtful && 2*len(front.Body) <= len(core.Body))
	default:
		wraps = others <= mostOtherCallees || c.leads(edge)
	}
	if !wraps {
		return nil
	}
	return edge
}
