package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// acrossRivals is how many rivals an item seeks in other repositories.
const acrossRivals = 3

// rivalry is the numbers of two families, the lower first.
type rivalry [2]int

// listOverlaps lists a rivalry in every context where it occurs. A repository
// with no such context gets its closest pair, and a rivalry that no repository
// holds by itself gets its closest pair across them.
func (a *Analysis) listOverlaps(contexts []*model.Context) []model.Overlap {
	meetings := a.findMeetings(contexts)
	candidates := a.candidates(meetings)
	list := overlapList{overlaps: make([]model.Overlap, 0, len(candidates)), tried: make(map[[2]*entry]bool, len(candidates))}
	listedIn := make(map[rivalry][]*repo, len(candidates))
	for _, p := range candidates {
		first, second := a.family[p.a], a.family[p.b]
		if first == second {
			continue
		}
		key := rivalry{min(first, second), max(first, second)}
		repos, seen := listedIn[key]
		add := func(x, y *entry, scope model.Scope) {
			if r := list.add(x, y, scope, p); r != nil && !slices.Contains(repos, r) {
				repos = append(repos, r)
			}
		}
		if !seen {
			meetings.eachMeeting(key, func(x, y *entry) { add(x, y, model.SameContext) })
		}
		switch {
		case list.tried[byID(p.a, p.b)], meetings.switchedOff(p.a), meetings.switchedOff(p.b):
		case meetings.meet(p.a, p.b):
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

// add lists two entries that are at least near, once, and returns the repository
// of the first if it did. They are a scored pair, or copies of its entries.
func (l *overlapList) add(x, y *entry, scope model.Scope, scored pair) *repo {
	key := byID(x, y)
	if l.tried[key] || apart(x.item, y.item) {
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
func (a *Analysis) candidates(meetings meetings) []pair {
	var inside, across []pair
	for _, r := range a.repos {
		inside = append(inside, r.rivals...)
	}
	for _, rivals := range a.across {
		for rank, p := range rivals {
			// The home folder's items load with every project.
			if rank < acrossRivals || meetings.meet(p.a, p.b) {
				across = append(across, p)
			}
		}
	}
	return append(closestFirst(inside), closestFirst(across)...)
}

// closestFirst is a stable counting sort, since a score has three decimals.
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
