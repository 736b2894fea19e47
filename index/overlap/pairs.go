package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// acrossRivals is how many competing items from other repositories are listed for one item.
const acrossRivals = 3

// familyPair identifies two groups of copies (families) by their numbers, the lower number first.
type familyPair [2]int

// listOverlaps lists the competing pairs of items without repeating a pair for all its copies. A pair is listed once
// for every project or plugin that loads both items. If none loads both, only the most similar pair of copies is
// listed: within a repository if possible, and otherwise across repositories.
func (a *Analysis) listOverlaps(contexts []*model.Context) []model.Overlap {
	loaded := a.newLoadIndex(contexts)
	candidates := a.candidatePairs(loaded)
	list := overlapList{overlaps: make([]model.Overlap, 0, len(candidates)), tried: make(map[[2]*weightedItem]bool, len(candidates))}
	listedIn := make(map[familyPair][]*repoAnalysis, len(candidates))
	for _, p := range candidates {
		first, second := a.family[p.a], a.family[p.b]
		if first == second {
			continue
		}
		key := familyPair{min(first, second), max(first, second)}
		repos, seen := listedIn[key]
		add := func(x, y *weightedItem, scope model.Scope) {
			if r := list.addPairIfOverlapping(x, y, scope, p); r != nil && !slices.Contains(repos, r) {
				repos = append(repos, r)
			}
		}
		if !seen {
			loaded.visitPairsLoadedTogether(key, func(x, y *weightedItem) { add(x, y, model.SameContext) })
		}
		switch {
		case list.tried[orderPairByID(p.a, p.b)], loaded.isDisabledEverywhere(p.a), loaded.isDisabledEverywhere(p.b):
		case loaded.areLoadedTogether(p.a, p.b):
			add(p.a, p.b, model.SameContext)
		case p.a.repo == p.b.repo && !slices.Contains(repos, p.a.repo):
			add(p.a, p.b, model.SameRepo)
		case len(repos) == 0:
			add(p.a, p.b, model.Across)
		}
		listedIn[key] = repos
	}
	slices.SortFunc(list.overlaps, compareWorstFirst)
	return list.overlaps
}

type overlapList struct {
	overlaps []model.Overlap
	tried    map[[2]*weightedItem]bool
}

func orderPairByID(x, y *weightedItem) [2]*weightedItem {
	if y.item.ID < x.item.ID {
		return [2]*weightedItem{y, x}
	}
	return [2]*weightedItem{x, y}
}

// addPairIfOverlapping lists the items x and y as an overlap if they score at least NearFrom and were not tried before. It returns the
// first item's repository if it listed the pair, and otherwise nil. x and y are the two items of scored, or copies of
// those items.
func (l *overlapList) addPairIfOverlapping(x, y *weightedItem, scope model.Scope, scored scoredPair) *repoAnalysis {
	key := orderPairByID(x, y)
	if l.tried[key] || areForDifferentAssistants(x.item, y.item) {
		return nil
	}
	l.tried[key] = true
	x, y = key[0], key[1]
	s := scored.score
	if x != scored.a && x != scored.b || y != scored.a && y != scored.b {
		s = overlapScore(x, y)
	}
	if s < NearFrom {
		return nil
	}
	l.overlaps = append(l.overlaps, model.Overlap{A: x.item.ID, B: y.item.ID, Level: overlapLevelForScore(s), Scope: scope, Score: s})
	return x.repo
}

var scopeOrder = []model.Scope{model.SameContext, model.SameRepo, model.Across}

func compareWorstFirst(a, b model.Overlap) int {
	switch {
	case a.Level != b.Level, a.Scope == b.Scope && a.Score != b.Score:
		return cmp.Compare(b.Score, a.Score)
	case a.Scope != b.Scope:
		return slices.Index(scopeOrder, a.Scope) - slices.Index(scopeOrder, b.Scope)
	}
	return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
}

// candidatePairs returns the competing pairs inside repositories, and then the pairs across repositories. Each part starts
// with the most similar pair.
func (a *Analysis) candidatePairs(loaded loadedTogetherIndex) []scoredPair {
	var inside, across []scoredPair
	for _, r := range a.repos {
		inside = append(inside, r.rivals...)
	}
	for _, rivals := range a.across {
		for rank, p := range rivals {
			// A pair that loads together is always kept. That happens across repositories because the home
			// folder's items load with every project.
			if rank < acrossRivals || loaded.areLoadedTogether(p.a, p.b) {
				across = append(across, p)
			}
		}
	}
	return append(sortPairsByScore(inside), sortPairsByScore(across)...)
}

// sortPairsByScore sorts pairs by falling score. It uses a stable counting sort, which works because scores have three decimals.
func sortPairsByScore(pairs []scoredPair) []scoredPair {
	bucket := func(p scoredPair) int { return scoreSteps - int(math.Round(p.score*scoreSteps)) }
	var starts [scoreSteps + 2]int
	for _, p := range pairs {
		starts[bucket(p)+1]++
	}
	for i := range scoreSteps {
		starts[i+1] += starts[i]
	}
	sorted := make([]scoredPair, len(pairs))
	for _, p := range pairs {
		sorted[starts[bucket(p)]] = p
		starts[bucket(p)]++
	}
	return sorted
}
