package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// acrossRivals is how many rivals from other repositories are listed for one item.
const acrossRivals = 3

// familyPair holds the numbers of two families, the lower first.
type familyPair [2]int

// listOverlaps lists two competing families once for every context that loads both. If a repository has both but no context loads them
// together, its closest pair is listed. If no repository has both, the closest pair across repositories is listed.
func (a *Analysis) listOverlaps(contexts []*model.Context) []model.Overlap {
	loaded := a.newLoadIndex(contexts)
	candidates := a.candidates(loaded)
	list := overlapList{overlaps: make([]model.Overlap, 0, len(candidates)), tried: make(map[[2]*entry]bool, len(candidates))}
	listedIn := make(map[familyPair][]*repo, len(candidates))
	for _, p := range candidates {
		first, second := a.family[p.a], a.family[p.b]
		if first == second {
			continue
		}
		key := familyPair{min(first, second), max(first, second)}
		repos, seen := listedIn[key]
		add := func(x, y *entry, scope model.Scope) {
			if r := list.add(x, y, scope, p); r != nil && !slices.Contains(repos, r) {
				repos = append(repos, r)
			}
		}
		if !seen {
			loaded.eachLoadedPair(key, func(x, y *entry) { add(x, y, model.SameContext) })
		}
		switch {
		case list.tried[byID(p.a, p.b)], loaded.switchedOff(p.a), loaded.switchedOff(p.b):
		case loaded.loadTogether(p.a, p.b):
			add(p.a, p.b, model.SameContext)
		case p.a.repo == p.b.repo && !slices.Contains(repos, p.a.repo):
			add(p.a, p.b, model.SameRepo)
		case len(repos) == 0:
			add(p.a, p.b, model.Across)
		}
		listedIn[key] = repos
	}
	slices.SortFunc(list.overlaps, worstFirst)
	return list.overlaps
}

type overlapList struct {
	overlaps []model.Overlap
	tried    map[[2]*entry]bool
}

func byID(x, y *entry) [2]*entry {
	if y.item.ID < x.item.ID {
		return [2]*entry{y, x}
	}
	return [2]*entry{x, y}
}

// add lists x and y if they reach NearFrom and were not tried before. It returns the repository of the first if
// it listed them, and otherwise nil. x and y are the entries of scored, or copies of them.
func (l *overlapList) add(x, y *entry, scope model.Scope, scored pair) *repo {
	key := byID(x, y)
	if l.tried[key] || forDifferentAssistants(x.item, y.item) {
		return nil
	}
	l.tried[key] = true
	x, y = key[0], key[1]
	s := scored.score
	if x != scored.a && x != scored.b || y != scored.a && y != scored.b {
		s = score(x, y)
	}
	if s < NearFrom {
		return nil
	}
	l.overlaps = append(l.overlaps, model.Overlap{A: x.item.ID, B: y.item.ID, Level: levelOf(s), Scope: scope, Score: s})
	return x.repo
}

var scopeOrder = []model.Scope{model.SameContext, model.SameRepo, model.Across}

func worstFirst(a, b model.Overlap) int {
	switch {
	case a.Level != b.Level, a.Scope == b.Scope && a.Score != b.Score:
		return cmp.Compare(b.Score, a.Score)
	case a.Scope != b.Scope:
		return slices.Index(scopeOrder, a.Scope) - slices.Index(scopeOrder, b.Scope)
	}
	return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
}

// candidates returns the pairs inside repositories, then those across them,
// each with the closest first.
func (a *Analysis) candidates(loaded loadIndex) []pair {
	var inside, across []pair
	for _, r := range a.repos {
		inside = append(inside, r.rivals...)
	}
	for _, rivals := range a.across {
		for rank, p := range rivals {
			// A pair that loads together is always kept. That happens across repositories because the home
			// folder's items load with every project.
			if rank < acrossRivals || loaded.loadTogether(p.a, p.b) {
				across = append(across, p)
			}
		}
	}
	return append(closestFirst(inside), closestFirst(across)...)
}

// closestFirst sorts pairs by falling score. It uses a stable counting sort, which works because scores have three decimals.
func closestFirst(pairs []pair) []pair {
	bucket := func(p pair) int { return scoreSteps - int(math.Round(p.score*scoreSteps)) }
	var starts [scoreSteps + 2]int
	for _, p := range pairs {
		starts[bucket(p)+1]++
	}
	for i := range scoreSteps {
		starts[i+1] += starts[i]
	}
	sorted := make([]pair, len(pairs))
	for _, p := range pairs {
		sorted[starts[bucket(p)]] = p
		starts[bucket(p)]++
	}
	return sorted
}
