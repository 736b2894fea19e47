package judge

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

const (
	pairsPerItem = 2
	// rankDamping is the constant of reciprocal rank fusion. It keeps one item's top pair from outweighing a pair that ranks
	// well for both items.
	rankDamping = 2
)

// Pending lists the pairs of items that have neither a verdict nor a dismissal, the likeliest conflicts first. Pairs that are already
// judged still count towards the limit on pairs, so a second run sends only the pairs that changed.
func Pending(s *index.Snapshot) ([]verdicts.Inquiry, error) {
	private, err := privateFiles(s)
	if err != nil {
		return nil, err
	}
	shared := slices.DeleteFunc(findCandidatePairs(s, s.Finder().Meaning), func(c candidatePair) bool {
		return private.holds(c.a) || private.holds(c.b)
	})
	dismissed := map[index.Rivalry]bool{} // It is true only if the pair is dismissed between all its copies.
	for _, o := range s.Overlaps {
		rivalry := s.RivalryOf(s.Item(o.A), s.Item(o.B))
		others, seen := dismissed[rivalry]
		dismissed[rivalry] = o.Dismissed != "" && (others || !seen)
	}
	inquiries, asked := []verdicts.Inquiry{}, map[string]bool{}
	for _, c := range selectPairsWithinQuota(s, dropPairsRepeatedByCopies(s, shared)) {
		if s.Judged(c.a, c.b) != nil || dismissed[s.RivalryOf(c.a, c.b)] {
			continue
		}
		if inquiry := verdicts.Inquire(c.a, c.b); !asked[inquiry.Pair] {
			asked[inquiry.Pair], inquiries = true, append(inquiries, inquiry)
		}
	}
	return inquiries, nil
}

// dropPairsRepeatedByCopies drops each pair of items that only repeats an earlier pair with copies of the same two items. A copy with a
// different description is kept if its pair is displayed as a conflict.
func dropPairsRepeatedByCopies(s *index.Snapshot, all []candidatePair) []candidatePair {
	families, rivalries := map[[2]string]bool{}, map[index.Rivalry]bool{}
	return slices.DeleteFunc(all, func(c candidatePair) bool {
		first, second := s.FamilyOrSelf(c.a.ID), s.FamilyOrSelf(c.b.ID)
		pair, rivalry := model.PairKey(first, second), s.RivalryOf(c.a, c.b)
		repeat := rivalries[rivalry] || families[pair] && !c.shown
		families[pair], rivalries[rivalry] = true, true
		return repeat
	})
}

// selectPairsWithinQuota selects the pairs to judge, up to a quota for each repository, and keeps the pairs' order. It prefers a pair that
// is among the best matches of both its items, so that one group of similar items cannot fill the quota.
func selectPairsWithinQuota(s *index.Snapshot, likeliest []candidatePair) (chosen []candidatePair) {
	quota, ranks := map[string]int{}, map[*model.Item]float64{}
	for _, items := range s.Analysis().Contenders() {
		for _, item := range items {
			quota[item.Repo] += pairsPerItem
		}
	}
	scores, order := make([]float64, len(likeliest)), make([]int, len(likeliest))
	for i, c := range likeliest {
		ranks[c.a]++
		ranks[c.b]++
		scores[i], order[i] = 1/(rankDamping+ranks[c.a])+1/(rankDamping+ranks[c.b]), i
		if c.shown {
			scores[i]++
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	order = slices.DeleteFunc(order, func(i int) bool {
		quota[likeliest[i].a.Repo]--
		return quota[likeliest[i].a.Repo] < 0
	})
	slices.Sort(order)
	for _, i := range order {
		chosen = append(chosen, likeliest[i])
	}
	return chosen
}
