package overlap

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// wrapperFrom is the lowest overlap score at which an item that calls another item counts as a mere wrapper of it.
	// Below this score, the two items do different tasks.
	wrapperFrom = 0.4
	// thinBytes is the length of a body that is long enough to hand the work to another item, but too short to do the work itself.
	thinBytes = 1500
	// maxOtherCallees is how many other items a wrapper may call besides the item that it wraps. With more calls, the
	// wrapped item is only one step among many, unless that item is called first.
	maxOtherCallees = 3
	// orchestratedFrom is how many other items an item must start in its other numbered steps to be an orchestration.
	orchestratedFrom = 2
)

// Call is the relation of two items that are no rivals, because one calls the other for a part of its work.
const Call model.Relation = "call"

// Handoffs holds the line at which each wrapper hands its work to another item, by the ids of the wrapper and of that target.
type Handoffs map[string]map[string]*model.Edge

func (h Handoffs) recordHandoff(wrapper, target string, edge *model.Edge) {
	if h[wrapper] == nil {
		h[wrapper] = map[string]*model.Edge{}
	}
	h[wrapper][target] = edge
}

// findIndirectHandoff finds the line at which a wrapper reaches target by way of a second wrapper, as when a
// command starts an agent that preloads a skill.
func (h Handoffs) findIndirectHandoff(wrapper, target string) (first *model.Edge) {
	for middle, edge := range h[wrapper] {
		if h[middle][target] != nil && (first == nil || cmp.Or(edge.Line-first.Line, cmp.Compare(edge.To, first.To)) < 0) {
			first = edge
		}
	}
	return first
}

// MarkWrappers returns a copy of the overlaps in which the pairs of a wrapper and its target are marked and come last. A wrapper is an
// item that mainly hands its work to another. A near pair of which one item calls the other is marked too, as is
// an orchestration with one of its steps. This is separate from Analyze, whose cache does not cover edges.
func MarkWrappers(overlaps []model.Overlap, edges []model.Edge, inventory Inventory) ([]model.Overlap, Handoffs) {
	c, direct, all := indexCallsByCaller(inventory, edges), Handoffs{}, Handoffs{}
	for _, o := range overlaps {
		if o.Score < wrapperFrom {
			continue
		}
		wrapper, target := c.Item(o.A), c.Item(o.B)
		if len(target.Body) < len(wrapper.Body) {
			wrapper, target = target, wrapper // If each calls the other, the shorter one is the wrapper.
		}
		if edge := c.findDelegatingCall(wrapper, target, o.Level); edge != nil {
			direct.recordHandoff(wrapper.ID, target.ID, edge)
		} else if edge := c.findDelegatingCall(target, wrapper, o.Level); edge != nil {
			direct.recordHandoff(target.ID, wrapper.ID, edge)
		}
	}
	rivals, wrappers := make([]model.Overlap, 0, len(overlaps)), []model.Overlap{}
	for _, o := range overlaps {
		if o.Score < wrapperFrom {
			rivals = append(rivals, o)
			continue
		}
		wrapper, target := o.A, o.B
		if direct[wrapper][target] == nil && (direct[target][wrapper] != nil || direct.findIndirectHandoff(target, wrapper) != nil) {
			wrapper, target = target, wrapper
		}
		if edge := cmp.Or(direct[wrapper][target], direct.findIndirectHandoff(wrapper, target)); edge != nil {
			o.Level, o.Relation, o.Front = model.Near, model.Wrapper, wrapper
			wrappers = append(wrappers, o)
			all.recordHandoff(wrapper, target, edge)
		} else {
			rivals = append(rivals, o)
		}
	}
	rivals = slices.DeleteFunc(rivals, func(o model.Overlap) bool {
		if o.Relation == "" && c.workTogether(o) {
			o.Level, o.Relation = model.Near, Call
			wrappers = append(wrappers, o)
		}
		return o.Relation == Call
	})
	slices.SortFunc(wrappers, compareWorstFirst)
	return append(rivals, wrappers...), all
}

// findDelegatingCall returns the call by which wrapper hands its work to target, or nil if wrapper does not merely wrap target.
// The less alike the two descriptions are, the stricter the test is.
func (c callsByCaller) findDelegatingCall(wrapper, target *model.Item, level model.Level) *model.Edge {
	edge := c.findCallTo(wrapper, target)
	if edge == nil && level == model.Conflict {
		edge = cmp.Or(findIntendedCall(wrapper, target), c.findCallInCopyOfWrapper(wrapper, target))
	}
	if edge == nil || c.isOneStep(wrapper, target, edge) {
		return nil
	}
	others := c.countOtherCallees(wrapper, target, isCertain)
	thin := len(wrapper.Body) <= thinBytes
	var wraps bool
	switch {
	case level != model.Conflict:
		wraps = edge.Declared && others == 0 || thin && c.countOtherCallees(wrapper, target, mayCall) == 0
	case wrapper.Kind == target.Kind: // A call to the same kind is more often the next step of a process, so the test is stricter.
		wraps = others == 0 && (thin || 2*len(wrapper.Body) <= len(target.Body) && (isCertain(edge) || c.isMainCall(wrapper, edge)))
	case edge.Doubtful && !thin && 2*len(wrapper.Body) > len(target.Body): // It may only cite the target, and has room to do the work itself.
	default:
		wraps = others <= maxOtherCallees || c.isMainCall(wrapper, edge)
	}
	if !wraps {
		return nil
	}
	return edge
}
