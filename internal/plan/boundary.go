package plan

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// competes reports whether an overlap is a conflict worth acting on: the two items load together, or a judge confirmed it.
func competes(o *model.Overlap) bool {
	return o.Level == model.Conflict && (o.Scope == model.SameContext || o.Judged != nil) && o.Dismissed == "" && o.Relation == ""
}

func rewordMessage(items string) string {
	return "Reword the descriptions of " + items + ", so that Claude can tell them apart."
}

// planMisroutes adds an action for each pair between which routed requests went astray.
func (p *planner) planMisroutes() {
	for _, pair := range rivals.Misrouted(p.Snapshot) {
		items := []*model.Item{p.Item(pair.A), p.Item(pair.B)}
		action := Action{
			Type: Boundary, Message: rewordMessage(label(items[0]) + " and " + label(items[1])),
			Why: display.Counted(len(pair.Misroutes), "tested request") + " went to the wrong one of the two.", misroutes: len(pair.Misroutes),
		}
		for _, m := range pair.Misroutes {
			action.Evidence = append(action.Evidence, Evidence{
				Repo: m.Repo, Path: m.Path, Line: m.Line,
				Text: fmt.Sprintf("“%s” went to %s, not to %s.", triggers.Brief(m.Request), p.Item(m.Got).Name, p.Item(m.Expected).Name),
			})
		}
		got := p.Item(pair.Misroutes[0].Got)
		description := evidenceAt(got, got.KeyLine("description"), "Narrow this description, so that it no longer fits those requests.")
		description.Other = pair.Misroutes[0].Expected
		action.Evidence = slices.Insert(action.Evidence, 1, description) // The page shows only the first lines unfolded.
		p.add(action, worthOfJudged, items, items)
	}
}

// planBoundaries adds an action for each group of items that were judged to compete for the same requests. It starts with the item that
// has most rivals.
func (p *planner) planBoundaries() {
	misrouted := func(o *model.Overlap) bool { return rivals.MisroutesBetween(p.Snapshot, o.A, o.B) != nil }
	rivals, order := map[*model.Item][]*model.Overlap{}, []*model.Item{}
	for i := range p.Overlaps {
		o := &p.Overlaps[i]
		a, b := p.Item(o.A), p.Item(o.B)
		if competes(o) && o.Judged != nil && !p.leaving[a] && !p.leaving[b] && !misrouted(o) {
			rivals[a], rivals[b], order = append(rivals[a], o), append(rivals[b], o), append(order, a, b)
		}
	}
	order = distinct(order)
	slices.SortStableFunc(order, func(a, b *model.Item) int { return len(rivals[b]) - len(rivals[a]) })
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
			p.boundary(group, pairs, label(group[0])+" and "+label(group[1]))
		} else if len(pairs) > 1 {
			p.boundary(group, pairs, fmt.Sprintf("%s and its rivals %s", label(group[0]), rivalNames(group)))
		}
	}
}

// rivalNames lists a group's items except the first. Items that share a name are told apart by kind, or else by path.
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

func (p *planner) boundary(items []*model.Item, pairs []*model.Overlap, between string) {
	action := Action{
		Type: Boundary, Message: rewordMessage(between), Why: "Judged to be a conflict: " + pairs[0].Judged.Reason,
	}
	for _, o := range pairs {
		a, b := p.Item(o.A), p.Item(o.B)
		evidence := evidenceAt(a, a.KeyLine("description"), "A %s with %s (%s), %.0f%% alike.", o.Standing(), label(b), b.Path, 100*o.Score)
		evidence.Other = b.ID
		action.Evidence = append(action.Evidence, evidence)
	}
	p.add(action, worthOfJudged, items, items)
}
