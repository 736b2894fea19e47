package overlap

import "github.com/skillatlas/skillatlas/index/model"

// Contenders lists, for each repository, the items that the model may choose, less the copies that repeat a listing.
func (a *Analysis) Contenders() [][]*model.Item {
	a.prepare()
	lists := make([][]*model.Item, len(a.repos))
	for i, r := range a.repos {
		for _, e := range r.distinct {
			lists[i] = append(lists[i], e.item)
		}
	}
	return lists
}

// EachNeighbour visits each contender with its nearest in its repository, however far they are.
func (a *Analysis) EachNeighbour(visit func(item, neighbour *model.Item)) {
	a.prepare()
	for _, r := range a.repos {
		for i, e := range r.search.entries {
			for _, h := range r.search.found[i] {
				if e.choosable {
					visit(e.item, r.search.entries[h.at].item)
				}
			}
		}
	}
}

// Score rates two items of the analysis, listed or not.
func (a *Analysis) Score(first, second *model.Item) float64 {
	a.prepare()
	return score(a.byID[first.ID], a.byID[second.ID])
}

// Scopes returns a function that tells when two items meet. It gives "" if either competes with nothing.
func (a *Analysis) Scopes(contexts []*model.Context) func(first, second *model.Item) model.Scope {
	a.prepare()
	meetings := a.findMeetings(contexts)
	return func(first, second *model.Item) model.Scope {
		switch x, y := a.byID[first.ID], a.byID[second.ID]; {
		case !x.choosable || !y.choosable || a.family[x] == a.family[y] || meetings.switchedOff(x) || meetings.switchedOff(y):
			return ""
		case apart(first, second):
			return ""
		case meetings.meet(x, y):
			return model.SameContext
		case x.repo == y.repo:
			return model.SameRepo
		}
		return model.Across
	}
}

// WorstFirst orders overlaps: wrappers last, judged conflicts first, and otherwise by level, scope and score.
func WorstFirst(a, b model.Overlap) int {
	if first, second := standing(a), standing(b); first != second {
		return first - second
	}
	return worstFirst(a, b)
}

func standing(o model.Overlap) int {
	switch {
	case o.Relation == model.Wrapper:
		return 3
	case o.Level != model.Conflict:
		return 2
	case o.Judged == nil:
		return 1
	}
	return 0
}

// WholeCosines returns a function that compares all the words of two items, where a score reads their weightiest alone.
// It is for one goroutine.
func (a *Analysis) WholeCosines() func(first, second *model.Item) float64 {
	a.prepare()
	weighed := map[*model.Item]vector{}
	whole := func(item *model.Item) vector {
		if e := a.byID[item.ID]; weighed[item] == nil {
			weighed[item] = e.repo.bodies.weigh(e.body.plus(e.listing.times(listingInJob)))
		}
		return weighed[item]
	}
	return func(first, second *model.Item) float64 { return whole(first).dot(whole(second)) }
}
