package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
)

const (
	// topicTerms is the length of a topic.
	topicTerms = 64
	// usualNeighbours is how many neighbours give an item's usual similarity.
	usualNeighbours = 8
	// repoNeighbours is how many neighbours an item seeks in its repository.
	repoNeighbours = 12
	// The usual similarity grows with the logarithm of a repository's size.
	// That is made up for between leastSize and fullSize items.
	shortfallPerStep    = 0.08
	leastSize, fullSize = 10, 120
)

// repo is the analysis of one repository. It depends on no other, so a pair
// has one score on a laptop and on a team's server.
type repo struct {
	entries          []*entry
	listings, bodies rarity
	// distinct holds the choosable entries, less the copies that repeat a listing.
	distinct []*entry
	// rivals holds the pairs of distinct entries that are at least near.
	rivals []pair
}

type pair struct {
	a, b  *entry
	score float64
}

func newRepo(entries []*entry) *repo {
	r := &repo{entries: entries}
	type variant struct {
		family    int
		listing   string
		choosable bool
	}
	// Copies count once, or a much copied item would make its own words common.
	first := map[variant]int{}
	var usable, searched []*entry
	var standIn, families []int
	for i, family := range numberFamilies(entries) {
		e := entries[i]
		e.repo = r
		if !e.item.Kind.Callable() || !e.item.Status.Usable() {
			continue
		}
		key := variant{family, e.item.Listing(), e.choosable}
		if _, seen := first[key]; !seen {
			first[key] = len(searched)
			searched, families = append(searched, e), append(families, family)
			r.listings.add(e.listing)
			r.bodies.add(e.body)
			if key.choosable {
				r.distinct = append(r.distinct, e)
			}
		}
		usable, standIn = append(usable, e), append(standIn, first[key])
	}
	parallel.Each(len(usable), func(i int) { r.weigh(usable[i]) })

	neighbours := findNeighbours(searched, families, repoNeighbours, func(_, other *entry) bool { return other.choosable })
	for i, e := range usable {
		e.usual = usualSimilarity(neighbours[standIn[i]])
	}
	rivals := make([][]pair, len(searched))
	parallel.Each(len(searched), func(i int) {
		if searched[i].choosable {
			rivals[i] = rivalsAmong(neighbours[i], searched[i])
		}
	})
	r.rivals = slices.Concat(rivals...)
	return r
}

// weigh sets an entry's topic and subject by the repository's word counts.
func (r *repo) weigh(e *entry) {
	listing := r.listings.weigh(e.listing)
	// The listing joins the body, so that a short body cannot outweigh it.
	body := r.bodies.weigh(e.body.plus(e.listing))
	e.topic = vector(heaviest(listing.plus(body), topicTerms)).normalize()
	e.subject = nil
	for _, w := range e.name {
		if e.listing.weight(w.term) > nameWeight {
			weight := listing.weight(w.term)
			e.subject = append(e.subject, weighted{w.term, weight * weight})
		}
	}
}

// usualSimilarity takes an entry's neighbours, the nearest first.
func usualSimilarity(neighbours []neighbour) float64 {
	var sum float64
	for _, n := range neighbours[:min(len(neighbours), usualNeighbours)] {
		sum += n.similarity
	}
	return sum / usualNeighbours
}

// shortfall is how much closer an item's neighbours would be in a repository of
// full size. Fewer items make more distant neighbours, but a pair no more alike.
func (r *repo) shortfall() float64 {
	return shortfallPerStep * math.Log(fullSize/float64(min(max(len(r.distinct), leastSize), fullSize)))
}

func rivalsAmong(neighbours []neighbour, e *entry) (pairs []pair) {
	for _, n := range neighbours {
		if s := scoreFrom(n.similarity, e, n.entry); s >= NearFrom {
			pairs = append(pairs, pair{e, n.entry, s})
		}
	}
	return pairs
}
