package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/parallel"
)

const (
	// topicTerms is how many terms are kept in the TF-IDF vector of an item.
	topicTerms = 64
	// baselineNeighbours is how many of an item's most similar items are averaged to estimate the similarity that arises by chance.
	baselineNeighbours = 8
	// repoNeighbours is how many similar items are looked up for each item within the item's own repository.
	repoNeighbours = 12
	// Chance similarity grows with the logarithm of a repository's size. Scores are corrected for that effect in
	// repositories of minSize to fullSize items.
	minSize, fullSize = 10, 120
)

// repoAnalysis is the analysis of one repository. It depends on no other repository, so a pair has the same
// score on a laptop as on a team's server.
type repoAnalysis struct {
	params  *Parameters
	entries []*weightedItem
	// families holds, for each item, a number that the item shares with its copies in this repository.
	families         []int
	listings, bodies documentFrequency
	// distinct holds the entries that the model may choose. Of copies with the same listing, it holds only the first.
	distinct []*weightedItem
	// sizeCorrection is how much higher the chance similarity would be in a repository of fullSize items. Without this
	// correction, pairs in a small repository would score too high, only because the other items there are less similar.
	sizeCorrection float64
	search         *neighbourSearch
	// rivals holds the pairs of items, without repeats for copies, whose overlap score is at least NearFrom.
	rivals []scoredPair
}

type scoredPair struct {
	a, b  *weightedItem
	score float64
}

func emptyRepoAnalysis(params *Parameters) *repoAnalysis {
	return &repoAnalysis{params: params, sizeCorrection: params.baselineIncreaseForSmallRepo(0), search: &neighbourSearch{}}
}

func (params *Parameters) baselineIncreaseForSmallRepo(items int) float64 {
	return params.BaselineGrowth * math.Log(fullSize/float64(min(max(items, minSize), fullSize)))
}

// analyzeRepo analyzes the overlaps in one repository. It reuses whatever is still valid in before, which is an earlier or
// empty analysis of the same repository.
func analyzeRepo(entries []*weightedItem, before *repoAnalysis) *repoAnalysis {
	r := &repoAnalysis{params: before.params, entries: entries, families: groupCopiesIntoFamilies(entries)}
	type variant struct {
		family    int
		listing   string
		choosable bool
	}
	// Copies of an item count once. Otherwise the words of an item with many copies would seem common, and would get too little weight.
	first := make(map[variant]int, len(entries))
	var usable, searched []*weightedItem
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
	r.sizeCorrection = r.params.baselineIncreaseForSmallRepo(len(r.distinct))
	r.setAllTFIDFWeights(usable, r.countTerms(searched, before))

	r.search = findNeighbours(before.search, searched, families, repoNeighbours, func(_, other *weightedItem) bool { return other.choosable })
	for i, e := range usable {
		e.baseline = meanNeighbourSimilarity(r.search.neighboursOf(searchedAs[i]))
	}
	quoting := r.setTriggers()
	r.rivals = slices.Concat(r.search.findCompetingPairs(before.search)...)
	for _, pair := range quoting {
		r.rivals = append(r.rivals, scoredPair{pair[0], pair[1], overlapScore(pair[0], pair[1])})
	}
	return r
}

// countTerms counts how many items hold each term, and returns the TF-IDF weights of the earlier analysis that the new
// counts leave unchanged.
func (r *repoAnalysis) countTerms(counted []*weightedItem, before *repoAnalysis) map[*textProfile]tfidfVectors {
	added := make(map[*textProfile]int32, len(counted))
	for _, e := range counted {
		added[e.textProfile]++
	}
	for _, e := range before.search.entries {
		added[e.textProfile]--
	}
	var inListings, inBodies termVector
	r.listings, inListings = before.listings.withDocumentsAdded(added, func(p *textProfile) termVector { return p.listing })
	r.bodies, inBodies = before.bodies.withDocumentsAdded(added, func(p *textProfile) termVector { return p.body })
	valid := make(map[*textProfile]tfidfVectors, len(counted))
	if r.listings.documents != before.listings.documents {
		return valid // the number of documents is part of every IDF
	}
	listings, bodies := inListings.withFilter(), inBodies.withFilter()
	for _, e := range before.entries {
		if e.topic != nil && listings.dot(e.listing) == 0 && bodies.dot(e.listing) == 0 && bodies.dot(e.body) == 0 {
			valid[e.textProfile] = e.tfidfVectors
		}
	}
	return valid
}

// setAllTFIDFWeights sets the TF-IDF weights of all items. Weights are computed once for each distinct text, and not at
// all if they are in known.
func (r *repoAnalysis) setAllTFIDFWeights(entries []*weightedItem, known map[*textProfile]tfidfVectors) {
	var unknown []*weightedItem
	for _, e := range entries {
		if _, found := known[e.textProfile]; !found {
			known[e.textProfile], unknown = tfidfVectors{}, append(unknown, e)
		}
	}
	parallel.Each(len(unknown), func(i int) { r.setTFIDFWeights(unknown[i]) })
	for _, e := range unknown {
		known[e.textProfile] = e.tfidfVectors
	}
	for _, e := range entries {
		e.tfidfVectors = known[e.textProfile]
	}
}

// setTFIDFWeights sets an entry's TF-IDF weights by the repository's document frequencies.
func (r *repoAnalysis) setTFIDFWeights(e *weightedItem) {
	listing := r.listings.toUnitTFIDF(e.listing)
	// The description's words are added to the body's words, so that a short body cannot outweigh the description.
	body := r.bodies.toUnitTFIDF(e.body.plus(e.listing))
	topic := termVector(keepHeaviestTerms(listing.plus(body), topicTerms)).normalize()
	e.tfidfVectors = tfidfVectors{topic: topic, topTerms: keepHeaviestTerms(topic, topTermCount)}
	for _, w := range e.name {
		if e.listing.weightOfTerm(w.term) > float32(r.params.NameWeight) {
			weight := listing.weightOfTerm(w.term)
			e.subject = append(e.subject, weightedTerm{w.term, weight * weight})
		}
	}
}

// meanNeighbourSimilarity returns the mean similarity of an entry's nearest neighbours, which must be sorted with the nearest first.
func meanNeighbourSimilarity(neighbours []neighbour) float64 {
	var sum float64
	for _, n := range neighbours[:min(len(neighbours), baselineNeighbours)] {
		sum += n.similarity
	}
	return sum / baselineNeighbours
}
