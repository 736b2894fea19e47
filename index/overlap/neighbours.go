package overlap

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/skillatlas/skillatlas/index/parallel"
)

// neighbourSearch finds, for each item, the most similar items by the cosine of their TF-IDF vectors. It keeps its
// results, so that the next search recomputes only what a change affects.
type neighbourSearch struct {
	entries  []*weightedItem
	families []int
	index    invertedIndex
	// found holds, for each item, the most similar other items, with the closest first.
	found [][]neighbourPosition
	// scores holds the overlap score of each pair in the field found. It is filled by findCompetingPairs.
	scores [][]float64
}

// neighbourPosition refers to a similar item by that item's index in the searched list.
type neighbourPosition struct {
	at     int32
	cosine float64
}

// neighbourFilter reports whether other may be a neighbour of e. It must depend only on the fields that haveSameSearchInputs compares.
type neighbourFilter func(e, other *weightedItem) bool

// findNeighbours finds, for each item, up to limit similar items that pass the filter eligible. It takes at most one of
// any group of copies, and no copy of the item itself. It reuses the results of before, which is an empty search or a
// search with the same limit and filter.
func findNeighbours(
	before *neighbourSearch, entries []*weightedItem, families []int, limit int, eligible neighbourFilter,
) *neighbourSearch {
	s := &neighbourSearch{entries: entries, families: families, index: buildInvertedIndex(entries),
		found: make([][]neighbourPosition, len(entries))}
	changed := make([]bool, len(entries))
	for i, e := range entries {
		changed[i] = i >= len(before.entries) || families[i] != before.families[i] || !haveSameSearchInputs(e, before.entries[i])
	}
	affected := s.index.changedTerms(before.index, changed)
	batches := min(len(entries), 4*runtime.GOMAXPROCS(0))
	parallel.Each(batches, func(batch int) {
		sums := dotProductAccumulator{sums: make([]float32, len(entries))}
		for i := batch; i < len(entries); i += batches {
			if changed[i] || slices.ContainsFunc(entries[i].topTerms, func(w weightedTerm) bool { return affected[w.term] }) {
				s.found[i] = s.findNearestNeighbours(i, limit, eligible, &sums)
			} else {
				s.found[i] = before.found[i]
			}
		}
	})
	return s
}

func haveSameSearchInputs(a, b *weightedItem) bool {
	return a == b || a.choosable == b.choosable && a.item.Repo == b.item.Repo && slices.Equal(a.topic, b.topic)
}

// findNearestNeighbours finds the items most similar to item i. It picks candidates by their highest-weighted terms alone, which is
// fast, and then ranks the candidates by the cosine of their whole vectors.
func (s *neighbourSearch) findNearestNeighbours(i, limit int, eligible neighbourFilter, sums *dotProductAccumulator) []neighbourPosition {
	e, best := s.entries[i], make([]termPosting, 0, limit+1)
	for _, j := range sums.accumulateDotProducts(s.index, e.topTerms) {
		candidate := termPosting{j, sums.takeDotProduct(j)}
		strongEnough := len(best) < limit || candidate.weight > best[limit-1].weight
		if strongEnough && s.families[j] != s.families[i] && eligible(e, s.entries[j]) {
			best = s.insertCandidate(best, candidate, limit)
		}
	}
	hits, topic := make([]neighbourPosition, len(best)), e.topic.withFilter()
	for k, p := range best {
		hits[k] = neighbourPosition{p.entry, topic.dot(s.entries[p.entry].topic)}
	}
	slices.SortStableFunc(hits, func(a, b neighbourPosition) int { return cmp.Compare(b.cosine, a.cosine) })
	return hits
}

// insertCandidate inserts a candidate into the sorted list of best matches. Of several copies of one item, the list
// keeps only the best match.
func (s *neighbourSearch) insertCandidate(best []termPosting, candidate termPosting, limit int) []termPosting {
	if at := slices.IndexFunc(best, func(p termPosting) bool { return s.families[p.entry] == s.families[candidate.entry] }); at >= 0 {
		if best[at].weight >= candidate.weight {
			return best
		}
		best = slices.Delete(best, at, at+1)
	}
	at, _ := slices.BinarySearchFunc(best, candidate, compareHeaviestFirst)
	best = slices.Insert(best, at, candidate)
	return best[:min(len(best), limit)]
}

// neighbour is an item that a similarity search found, together with its cosine similarity to the item that was searched for.
type neighbour struct {
	entry      *weightedItem
	similarity float64
}

func compareNearestFirst(a, b neighbour) int { return cmp.Compare(b.similarity, a.similarity) }

func (s *neighbourSearch) neighboursOf(i int) []neighbour {
	neighbours := make([]neighbour, len(s.found[i]))
	for k, h := range s.found[i] {
		neighbours[k] = neighbour{s.entries[h.at], h.cosine}
	}
	return neighbours
}

// findCompetingPairs scores each item that the model may choose against its most similar items, and returns the pairs that score at
// least NearFrom. A pair of unchanged items keeps its earlier score.
func (s *neighbourSearch) findCompetingPairs(before *neighbourSearch) [][]scoredPair {
	unchanged := make([]bool, len(s.entries))
	for i := range min(len(s.entries), len(before.entries)) {
		unchanged[i] = haveSameScoreInputs(s.entries[i], before.entries[i])
	}
	s.scores = make([][]float64, len(s.entries))
	pairs := make([][]scoredPair, len(s.entries))
	parallel.Each(len(s.entries), func(i int) {
		e := s.entries[i]
		if !e.choosable {
			return
		}
		s.scores[i] = make([]float64, len(s.found[i]))
		for k, h := range s.found[i] {
			earlier := -1
			if unchanged[i] && unchanged[h.at] {
				earlier = slices.Index(before.found[i], h)
			}
			if earlier >= 0 {
				s.scores[i][k] = before.scores[i][earlier]
			} else {
				s.scores[i][k] = overlapScoreFromCosine(h.cosine, e, s.entries[h.at])
			}
			if s.scores[i][k] >= NearFrom {
				pairs[i] = append(pairs[i], scoredPair{e, s.entries[h.at], s.scores[i][k]})
			}
		}
	})
	return pairs
}

// haveSameScoreInputs reports whether two items are equal in every field that the overlap score depends on.
func haveSameScoreInputs(a, b *weightedItem) bool {
	return a == b || a.textProfile == b.textProfile && a.baseline == b.baseline && a.repo.sizeCorrection == b.repo.sizeCorrection &&
		haveSameSearchInputs(a, b) && slices.Equal(a.subject, b.subject) && slices.Equal(a.triggers, b.triggers)
}
