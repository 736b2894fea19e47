package overlap

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/skillatlas/skillatlas/index/parallel"
)

// neighbourSearch finds each entry's nearest neighbours by the cosine of their
// topics. It keeps its results, so that the next search repeats only what a change affects.
type neighbourSearch struct {
	entries  []*entry
	families []int
	index    invertedIndex
	// found holds each entry's neighbours, the nearest first.
	found [][]hit
	// scores holds the score of each hit, once rivals has run.
	scores [][]float64
}

// hit is a neighbour, by its position among the entries of a search.
type hit struct {
	at     int32
	cosine float64
}

// eligibility reports whether other may be a neighbour of e. It must depend only on the fields that sameForSearch compares.
type eligibility func(e, other *entry) bool

// findNeighbours finds up to limit eligible neighbours for each entry, with at most one from each family and none from its own.
// It reuses the results of before, which is an empty search or one with the same limit and eligibility.
func findNeighbours(before *neighbourSearch, entries []*entry, families []int, limit int, eligible eligibility) *neighbourSearch {
	s := &neighbourSearch{entries: entries, families: families, index: invert(entries), found: make([][]hit, len(entries))}
	changed := make([]bool, len(entries))
	for i, e := range entries {
		changed[i] = i >= len(before.entries) || families[i] != before.families[i] || !sameForSearch(e, before.entries[i])
	}
	affected := s.index.changedTerms(before.index, changed)
	batches := min(len(entries), 4*runtime.GOMAXPROCS(0))
	parallel.Each(batches, func(batch int) {
		sums := accumulator{sums: make([]float32, len(entries))}
		for i := batch; i < len(entries); i += batches {
			if changed[i] || slices.ContainsFunc(entries[i].topTerms, func(w weighted) bool { return affected[w.term] }) {
				s.found[i] = s.nearest(i, limit, eligible, &sums)
			} else {
				s.found[i] = before.found[i]
			}
		}
	})
	return s
}

func sameForSearch(a, b *entry) bool {
	return a == b || a.choosable == b.choosable && a.item.Repo == b.item.Repo && slices.Equal(a.topic, b.topic)
}

// nearest picks candidates by their top terms alone, which is fast, and then ranks them by the cosine of the whole topic.
func (s *neighbourSearch) nearest(i, limit int, eligible eligibility, sums *accumulator) []hit {
	e, best := s.entries[i], make([]posting, 0, limit+1)
	for _, j := range sums.add(s.index, e.topTerms) {
		candidate := posting{j, sums.take(j)}
		strongEnough := len(best) < limit || candidate.weight > best[limit-1].weight
		if strongEnough && s.families[j] != s.families[i] && eligible(e, s.entries[j]) {
			best = s.admit(best, candidate, limit)
		}
	}
	hits := make([]hit, len(best))
	for k, p := range best {
		hits[k] = hit{p.entry, e.topic.dot(s.entries[p.entry].topic)}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.cosine, a.cosine) })
	return hits
}

// admit inserts a candidate into the sorted list of the best, which keeps only the strongest member of each family.
func (s *neighbourSearch) admit(best []posting, candidate posting, limit int) []posting {
	if at := slices.IndexFunc(best, func(p posting) bool { return s.families[p.entry] == s.families[candidate.entry] }); at >= 0 {
		if best[at].weight >= candidate.weight {
			return best
		}
		best = slices.Delete(best, at, at+1)
	}
	at, _ := slices.BinarySearchFunc(best, candidate, strongestFirst)
	best = slices.Insert(best, at, candidate)
	return best[:min(len(best), limit)]
}

// neighbour is an entry together with its cosine to the entry whose neighbour it is.
type neighbour struct {
	entry      *entry
	similarity float64
}

func nearestFirst(a, b neighbour) int { return cmp.Compare(b.similarity, a.similarity) }

func (s *neighbourSearch) neighboursOf(i int) []neighbour {
	neighbours := make([]neighbour, len(s.found[i]))
	for k, h := range s.found[i] {
		neighbours[k] = neighbour{s.entries[h.at], h.cosine}
	}
	return neighbours
}

// rivals scores the neighbours of each entry that the model may choose, and returns the pairs that
// reach NearFrom. A pair of unchanged entries keeps its earlier score.
func (s *neighbourSearch) rivals(before *neighbourSearch) [][]pair {
	unchanged := make([]bool, len(s.entries))
	for i := range min(len(s.entries), len(before.entries)) {
		unchanged[i] = sameForScore(s.entries[i], before.entries[i])
	}
	s.scores = make([][]float64, len(s.entries))
	pairs := make([][]pair, len(s.entries))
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
				s.scores[i][k] = scoreFrom(h.cosine, e, s.entries[h.at])
			}
			if s.scores[i][k] >= NearFrom {
				pairs[i] = append(pairs[i], pair{e, s.entries[h.at], s.scores[i][k]})
			}
		}
	})
	return pairs
}

// sameForScore reports whether two entries agree in all that scoreFrom reads.
func sameForScore(a, b *entry) bool {
	return a == b || a.profile == b.profile && a.baseline == b.baseline && a.repo.sizeCorrection == b.repo.sizeCorrection &&
		sameForSearch(a, b) && slices.Equal(a.subject, b.subject)
}
