package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// acrossRivals is how many rivals an item seeks in other repositories.
	acrossRivals = 3
	// seatsPerFamily is how many copies in one context are paired with a rival.
	seatsPerFamily = 3
	// broadFrom is the least number of rivals that makes a description broad.
	broadFrom = 5
)

// seat is a context in which the model may choose an entry.
type seat struct {
	context int
	entry   *entry
}

// seating tells where entries meet. Its lists are sorted by context.
type seating struct {
	// contexts has an empty list for an entry that every context switches off.
	contexts map[*entry][]int
	families map[int][]seat
}

func (a *Analysis) seat(contexts []*model.Context) seating {
	s := seating{contexts: make(map[*entry][]int, len(a.byID)), families: make(map[int][]seat, len(a.byID))}
	for c, context := range contexts {
		for i := range context.Members {
			member := &context.Members[i]
			e := a.byID[member.Item.ID]
			if e == nil || !e.choosable {
				continue
			}
			in := s.contexts[e]
			if member.Choosable() && (len(in) == 0 || in[len(in)-1] != c) {
				in = append(in, c)
				if seats := s.families[a.family[e]]; len(seats) < seatsPerFamily || seats[len(seats)-seatsPerFamily].context != c {
					s.families[a.family[e]] = append(seats, seat{c, e})
				}
			}
			s.contexts[e] = in
		}
	}
	return s
}

func (s seating) switchedOff(e *entry) bool {
	in, member := s.contexts[e]
	return member && len(in) == 0
}

func (s seating) meet(a, b *entry) bool {
	return slices.ContainsFunc(s.contexts[a], func(c int) bool {
		_, found := slices.BinarySearch(s.contexts[b], c)
		return found
	})
}

// eachMeeting visits the members of two families that share a context.
func (s seating) eachMeeting(families rivalry, visit func(a, b *entry)) {
	few, many := s.families[families[0]], s.families[families[1]]
	if len(few) > len(many) {
		few, many = many, few
	}
	for _, one := range few {
		at, _ := slices.BinarySearchFunc(many, one.context, func(s seat, c int) int { return cmp.Compare(s.context, c) })
		for ; at < len(many) && many[at].context == one.context; at++ {
			visit(one.entry, many[at].entry)
		}
	}
}

// rivalry is the numbers of two families, the lower first.
type rivalry [2]int

func (a *Analysis) rivalryOf(x, y *entry) rivalry {
	return rivalry{min(a.family[x], a.family[y]), max(a.family[x], a.family[y])}
}

// listOverlaps lists a rivalry in every context where it occurs. A repository
// with no such context gets its closest pair, and a rivalry that no repository
// holds by itself gets its closest pair across them.
func (a *Analysis) listOverlaps(contexts []*model.Context) []model.Overlap {
	seats := a.seat(contexts)
	candidates := a.candidates(seats)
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
			seats.eachMeeting(key, func(x, y *entry) { list(x, y, model.SameContext) })
		}
		switch {
		case seats.switchedOff(p.a) || seats.switchedOff(p.b):
		case seats.meet(p.a, p.b):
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
func (a *Analysis) candidates(seats seating) []pair {
	var inside []pair
	var entries []*entry
	var families []int
	for _, r := range a.repos {
		inside = append(inside, r.rivals...)
		for _, e := range r.distinct {
			entries, families = append(entries, e), append(families, a.family[e])
		}
	}
	if len(a.repos) < 2 {
		return closestFirst(inside)
	}
	neighbours := findNeighbours(entries, families, 2*acrossRivals, func(e, other *entry) bool { return e.repo != other.repo })
	across := make([][]pair, len(entries))
	parallel.Each(len(entries), func(i int) {
		for rank, p := range rivalsAmong(neighbours[i], entries[i]) {
			// The home folder's items load with every project.
			if rank < acrossRivals || seats.meet(p.a, p.b) {
				across[i] = append(across[i], p)
			}
		}
	})
	return append(closestFirst(inside), closestFirst(slices.Concat(across...))...)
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
