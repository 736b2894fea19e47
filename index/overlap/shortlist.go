package overlap

import "github.com/skillatlas/skillatlas/index/model"

// Contenders lists, for each repository, the items that the model may choose. Of copies with the same description, only
// the first is listed.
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

// EachNeighbour calls visit for each item that the model may choose, paired with each of the most similar items in the
// same repository, however low the pair's score.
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

// Score rates any two items of the analysis, even if they are not listed as an overlap.
func (a *Analysis) Score(first, second *model.Item) float64 {
	a.prepare()
	return overlapScore(a.byID[first.ID], a.byID[second.ID])
}

// Scopes returns a function that tells whether two items share a context, share a repository, or
// neither. That function returns "" if the two cannot compete.
func (a *Analysis) Scopes(contexts []*model.Context) func(first, second *model.Item) model.Scope {
	a.prepare()
	loaded := a.newLoadIndex(contexts)
	return func(first, second *model.Item) model.Scope {
		switch x, y := a.byID[first.ID], a.byID[second.ID]; {
		case !x.choosable || !y.choosable || a.family[x] == a.family[y] || loaded.isDisabledEverywhere(x) || loaded.isDisabledEverywhere(y):
			return ""
		case areForDifferentAssistants(first, second):
			return ""
		case loaded.areLoadedTogether(x, y):
			return model.SameContext
		case x.repo == y.repo:
			return model.SameRepo
		}
		return model.Across
	}
}

// WorstFirst compares overlaps for sorting. Pairs judged to conflict come first, pairs in which one item merely calls
// the other come last, and the rest go by level, scope and score.
func WorstFirst(a, b model.Overlap) int {
	if first, second := overlapSortRank(a), overlapSortRank(b); first != second {
		return first - second
	}
	return compareWorstFirst(a, b)
}

func overlapSortRank(o model.Overlap) int {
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

// WholeCosines returns a function that gives the cosine of all the words of two items, whereas Score
// uses only the heaviest words. That function is not safe for concurrent use.
func (a *Analysis) WholeCosines() func(first, second *model.Item) float64 {
	a.prepare()
	weighed := map[*model.Item]termVector{}
	whole := func(item *model.Item) termVector {
		if e := a.byID[item.ID]; weighed[item] == nil {
			weighed[item] = e.repo.bodies.toUnitTFIDF(e.body.plus(e.listing.scaledBy(listingInJob)))
		}
		return weighed[item]
	}
	return func(first, second *model.Item) float64 { return whole(first).dot(whole(second)) }
}
