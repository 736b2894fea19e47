package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/parallel"
)

const (
	// topicTerms is how many terms a topic vector keeps.
	topicTerms = 64
	// baselineNeighbours is how many neighbours an item's baseline is averaged over.
	baselineNeighbours = 8
	// repoNeighbours is how many neighbours are found for each item within its repository.
	repoNeighbours = 12
	// Baselines grow with the logarithm of a repository's size. This is corrected for sizes from minSize to fullSize items.
	minSize, fullSize = 10, 120
)

// repo is the analysis of one repository. It depends on no other repository, so a pair has the same
// score on a laptop as on a team's server.
type repo struct {
	params  *Parameters
	entries []*entry
	// families holds the family number of each entry, counting only the copies within this repository.
	families         []int
	listings, bodies documentFrequency
	// distinct holds the entries that the model may choose. Of copies with the same listing, it holds only the first.
	distinct []*entry
	// sizeCorrection is how much higher the baselines would be in a repository of fullSize items. Without it, pairs in a
	// small repository would score too high, only because their other neighbours are more distant.
	sizeCorrection float64
	search         *neighbourSearch
	// rivals holds the pairs of distinct entries that reach NearFrom.
	rivals []pair
}

type pair struct {
	a, b  *entry
	score float64
}

func emptyRepo(params *Parameters) *repo {
	return &repo{params: params, sizeCorrection: params.sizeCorrectionFor(0), search: &neighbourSearch{}}
}

func (params *Parameters) sizeCorrectionFor(items int) float64 {
	return params.BaselineGrowth * math.Log(fullSize/float64(min(max(items, minSize), fullSize)))
}

// newRepo analyzes a repository. It reuses whatever is still valid in before, which is an earlier or empty analysis of it.
func newRepo(entries []*entry, before *repo) *repo {
	r := &repo{params: before.params, entries: entries, families: numberFamilies(entries)}
	type variant struct {
		family    int
		listing   string
		choosable bool
	}
	// Copies count once, or a much copied item would make its own words common.
	first := make(map[variant]int, len(entries))
	var usable, searched []*entry
	var searchedAs, families []int
	for i, family := range r.families {
		e := entries[i]
		e.repo = r
		if !e.item.Kind.Callable() || !e.item.Status.Usable() {
			continue
		}
		key := variant{family, e.item.Listing(), e.choosable}
		at, seen := first[key]
		if !seen {
			at, first[key] = len(searched), len(searched)
			searched, families = append(searched, e), append(families, family)
			if e.choosable {
				r.distinct = append(r.distinct, e)
			}
		}
		usable, searchedAs = append(usable, e), append(searchedAs, at)
	}
	r.sizeCorrection = r.params.sizeCorrectionFor(len(r.distinct))
	r.weighAll(usable, r.countTerms(searched, before))

	r.search = findNeighbours(before.search, searched, families, repoNeighbours, func(_, other *entry) bool { return other.choosable })
	for i, e := range usable {
		e.baseline = baselineOf(r.search.neighboursOf(searchedAs[i]))
	}
	r.rivals = slices.Concat(r.search.rivals(before.search)...)
	return r
}

// countTerms sets the document frequencies, and returns the earlier weights that they leave valid.
func (r *repo) countTerms(counted []*entry, before *repo) map[*profile]weights {
	added := make(map[*profile]int32, len(counted))
	for _, e := range counted {
		added[e.profile]++
	}
	for _, e := range before.search.entries {
		added[e.profile]--
	}
	var inListings, inBodies vector
	r.listings, inListings = before.listings.updated(added, func(p *profile) vector { return p.listing })
	r.bodies, inBodies = before.bodies.updated(added, func(p *profile) vector { return p.body })
	valid := make(map[*profile]weights, len(counted))
	if r.listings.documents != before.listings.documents {
		return valid // the number of documents is part of every IDF
	}
	for _, e := range before.entries {
		if e.topic != nil && !e.listing.sharesTerm(inListings) && !e.listing.sharesTerm(inBodies) && !e.body.sharesTerm(inBodies) {
			valid[e.profile] = e.weights
		}
	}
	return valid
}

// weighAll weighs each profile once, unless its weights are known.
func (r *repo) weighAll(entries []*entry, known map[*profile]weights) {
	var unknown []*entry
	for _, e := range entries {
		if _, found := known[e.profile]; !found {
			known[e.profile], unknown = weights{}, append(unknown, e)
		}
	}
	parallel.Each(len(unknown), func(i int) { r.weigh(unknown[i]) })
	for _, e := range unknown {
		known[e.profile] = e.weights
	}
	for _, e := range entries {
		e.weights = known[e.profile]
	}
}

// weigh sets an entry's TF-IDF weights by the repository's document frequencies.
func (r *repo) weigh(e *entry) {
	listing := r.listings.weigh(e.listing)
	// The listing joins the body, so that a short body cannot outweigh it.
	body := r.bodies.weigh(e.body.plus(e.listing))
	topic := vector(heaviest(listing.plus(body), topicTerms)).normalize()
	e.weights = weights{topic: topic, topTerms: heaviest(topic, topTermCount)}
	for _, w := range e.name {
		if e.listing.weight(w.term) > float32(r.params.NameWeight) {
			weight := listing.weight(w.term)
			e.subject = append(e.subject, weighted{w.term, weight * weight})
		}
	}
}

// baselineOf returns the mean similarity of an entry's nearest neighbours, which must be sorted with the nearest first.
func baselineOf(neighbours []neighbour) float64 {
	var sum float64
	for _, n := range neighbours[:min(len(neighbours), baselineNeighbours)] {
		sum += n.similarity
	}
	return sum / baselineNeighbours
}
