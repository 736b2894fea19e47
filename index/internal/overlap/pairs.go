package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// acrossRivals is how many rivals an item seeks in other repositories.
	acrossRivals = 3
	// broadFrom is the least number of rivals that makes a description broad.
	broadFrom = 5
)

// rivalry is the numbers of two families, the lower first.
type rivalry [2]int

func (a *Analysis) rivalryOf(x, y *entry) rivalry {
	return rivalry{min(a.family[x], a.family[y]), max(a.family[x], a.family[y])}
}

// listOverlaps lists a rivalry in every context where it occurs. A repository
// with no such context gets its closest pair, and a rivalry that no repository
// holds by itself gets its closest pair across them.
func (a *Analysis) listOverlaps(contexts []*model.Context) []model.Overlap {
	meetings := a.findMeetings(contexts)
	candidates := a.candidates(meetings)
	overlaps := make([]model.Overlap, 0, len(candidates))
	listedIn, tried := make(map[rivalry][]*repo, len(candidates)), make(map[[2]*entry]bool, len(candidates))
	var p pair
	list := func(x, y *entry, scope model.Scope) {
		if y.item.ID < x.item.ID {
			x, y = y, x
		}
		if tried[[2]*entry{x, y}] {
			return
		}
		tried[[2]*entry{x, y}] = true
		s := p.score
		if x != p.a && x != p.b || y != p.a && y != p.b {
			s = score(x, y)
		}
		if s >= NearFrom {
			overlaps = append(overlaps, model.Overlap{A: x.item.ID, B: y.item.ID, Level: levelOf(s), Scope: scope, Score: s})
			if key := a.rivalryOf(x, y); !slices.Contains(listedIn[key], x.repo) {
				listedIn[key] = append(listedIn[key], x.repo)
			}
		}
	}
	for _, p = range candidates {
		key := a.rivalryOf(p.a, p.b)
		if key[0] == key[1] {
			continue
		}
		if _, seen := listedIn[key]; !seen {
			listedIn[key] = nil
			meetings.eachMeeting(key, func(x, y *entry) { list(x, y, model.SameContext) })
		}
		switch {
		case meetings.switchedOff(p.a) || meetings.switchedOff(p.b):
		case meetings.meet(p.a, p.b):
			list(p.a, p.b, model.SameContext)
		case p.a.repo == p.b.repo && !slices.Contains(listedIn[key], p.a.repo):
			list(p.a, p.b, model.SameRepo)
		case len(listedIn[key]) == 0:
			list(p.a, p.b, model.Across)
		}
	}
	slices.SortFunc(overlaps, worstFirst)
	return overlaps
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

// closestFirst is a stable sort by buckets, since a score has three decimals.
func closestFirst(pairs []pair) []pair {
	var buckets [scoreSteps + 1][]pair
	for _, p := range pairs {
		at := scoreSteps - int(math.Round(p.score*scoreSteps))
		buckets[at] = append(buckets[at], p)
	}
	return slices.Concat(buckets[:]...)
}

// findBroad finds the hubs: items with many rivals in their repository, and
// at least twice as many as those rivals have. In a crowd of equals, no one
// description is to blame.
func (a *Analysis) findBroad() map[string]int {
	rivals := map[*entry]map[int]*entry{}
	add := func(e, rival *entry) {
		if rivals[e] == nil {
			rivals[e] = map[int]*entry{}
		}
		if rivals[e][a.family[rival]] == nil {
			rivals[e][a.family[rival]] = rival
		}
	}
	for _, o := range a.Overlaps {
		if o.Scope != model.Across {
			add(a.byID[o.A], a.byID[o.B])
			add(a.byID[o.B], a.byID[o.A])
		}
	}
	broad := map[string]int{}
	for e, own := range rivals {
		theirs := 0
		for _, rival := range own {
			theirs += len(rivals[rival])
		}
		if count := len(own); count >= broadFrom && count*count >= 2*theirs {
			broad[e.item.ID] = count
		}
	}
	return broad
}
