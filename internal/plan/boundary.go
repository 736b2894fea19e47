package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// competes reports whether an overlap is a conflict worth acting on: the two items load together, or a judge confirmed it.
func competes(o *model.Overlap) bool {
	return o.Level == model.Conflict && (o.Scope == model.SameContext || o.Judged != nil) && o.Dismissed == "" && o.Relation == ""
}

// planBoundaries adds an action for each group of items that compete for the same requests. It starts with the item that has most rivals.
func (p *planner) planBoundaries() {
	rivals, order := map[*model.Item][]*model.Overlap{}, []*model.Item{}
	for i := range p.Overlaps {
		o := &p.Overlaps[i]
		a, b := p.Item(o.A), p.Item(o.B)
		if competes(o) && !p.leaving[a] && !p.leaving[b] {
			rivals[a], rivals[b], order = append(rivals[a], o), append(rivals[b], o), append(order, a, b)
		}
	}
	order = distinct(order)
	slices.SortStableFunc(order, func(a, b *model.Item) int { return len(rivals[b]) - len(rivals[a]) })
	var single []*model.Overlap
	covered := map[*model.Overlap]bool{}
	for _, item := range order {
		// Conflicts among an item's rivals belong to the same action.
		group, pairs := []*model.Item{item}, []*model.Overlap{}
		for _, o := range rivals[item] {
			if !covered[o] {
				group = append(group, p.Item(o.A), p.Item(o.B))
			}
		}
		group = distinct(group)
		for _, member := range group {
			for _, o := range rivals[member] {
				if !covered[o] && slices.Contains(group, p.Item(o.A)) && slices.Contains(group, p.Item(o.B)) {
					covered[o], pairs = true, append(pairs, o)
				}
			}
		}
		if len(pairs) == 1 {
			single = append(single, pairs[0])
		} else if len(pairs) > 1 {
			p.boundary(group, pairs, fmt.Sprintf("%s and its rivals %s", label(group[0]), rivalNames(group)))
		}
	}
	p.planSinglePairs(single)
}

// rivalNames lists a group's items except the first. Items that share a name are covered apart by kind, or else by path.
func rivalNames(group []*model.Item) string {
	var all []string
	for _, rival := range group[1:] {
		name := rival.Name
		for _, other := range group {
			if other == rival || other.Name != rival.Name {
				continue
			}
			name = label(rival)
			if other.Kind == rival.Kind {
				name = rival.Name + " in " + rival.Path
				break
			}
		}
		all = append(all, name)
	}
	return listed(all)
}

// planSinglePairs adds actions for the conflicts that involve only two items. Pairs of different kinds between the same two
// folders share one action, as when each command repeats a skill.
func (p *planner) planSinglePairs(pairs []*model.Overlap) {
	sides := func(o *model.Overlap) (a, b *model.Item) {
		a, b = p.Item(o.A), p.Item(o.B)
		if a.Kind > b.Kind {
			return b, a
		}
		return a, b
	}
	for _, group := range groupBy(pairs, func(o *model.Overlap) [3]string {
		if a, b := sides(o); a.Kind != b.Kind && o.Judged == nil {
			return [3]string{a.Repo + b.Repo, folderOf(a), folderOf(b)}
		}
		return [3]string{o.A, o.B}
	}) {
		var firsts, seconds []*model.Item
		for _, o := range group {
			a, b := sides(o)
			firsts, seconds = append(firsts, a), append(seconds, b)
		}
		between := label(firsts[0]) + " and " + label(seconds[0])
		if len(group) > 1 {
			between = fmt.Sprintf("%s in %s and the %s that they resemble in %s",
				countedKind(firsts), folderOf(firsts[0]), countedKind(seconds), folderOf(seconds[0]))
		}
		p.boundary(slices.Concat(firsts, seconds), group, between)
	}
}

func (p *planner) boundary(items []*model.Item, pairs []*model.Overlap, between string) {
	worthOf := func(o *model.Overlap) float64 {
		if o.Judged != nil {
			return worthOfJudged
		}
		return worthOfPossible * (o.Score + 0.25)
	}
	slices.SortStableFunc(pairs, func(a, b *model.Overlap) int { return cmp.Compare(worthOf(b), worthOf(a)) })
	action := Action{Type: Boundary, Message: "Draw a boundary between " + between + ".",
		Why: "Their descriptions seem to claim the same requests. Say in each where its job ends, or merge them if it is one job."}
	if judged := pairs[0].Judged; judged != nil {
		action.Why = "Judged to be a conflict: " + judged.Reason
	}
	for _, o := range pairs {
		a, b := p.Item(o.A), p.Item(o.B)
		evidence := evidenceAt(a, a.KeyLine("description"), "A %s with %s (%s), %.0f%% alike.", o.Standing(), label(b), b.Path, 100*o.Score)
		evidence.Other = b.ID
		action.Evidence = append(action.Evidence, evidence)
	}
	p.add(action, worthOf(pairs[0]), items, items)
}
