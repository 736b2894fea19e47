package overlap

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
)

// These bound the work for one item, however many others there are.
const (
	// probeTerms is how many of a topic's heaviest terms are indexed and looked up.
	probeTerms = 20
	// postingLength is how many entries a term leads to: those it weighs most in.
	postingLength = 96
)

type neighbour struct {
	entry      *entry
	similarity float64
}

type posting struct {
	entry  int32
	weight float32
}

func strongestFirst(a, b posting) int {
	switch {
	case a.weight > b.weight:
		return -1
	case a.weight < b.weight:
		return 1
	}
	return cmp.Compare(a.entry, b.entry)
}

// findNeighbours returns for each entry up to limit others that are eligible,
// nearest first: one of each family, and none of its own.
func findNeighbours(entries []*entry, families []int, limit int, eligible func(e, other *entry) bool) [][]neighbour {
	probes := make([]vector, len(entries))
	parallel.Each(len(entries), func(i int) { probes[i] = heaviest(entries[i].topic, probeTerms) })
	index := invert(probes)
	found := make([][]neighbour, len(entries))
	inBatches(len(entries), func() func(int) {
		sums := make([]float32, len(entries))
		var touched []int32
		best := make([]posting, 0, limit+1)
		return func(i int) {
			touched, best = touched[:0], best[:0]
			for _, w := range probes[i] {
				for _, p := range index[w.term] {
					if sums[p.entry] == 0 {
						touched = append(touched, p.entry)
					}
					sums[p.entry] += w.weight * p.weight
				}
			}
			for _, j := range touched {
				candidate := posting{j, sums[j]}
				sums[j] = 0
				if (len(best) < limit || candidate.weight > best[limit-1].weight) &&
					families[j] != families[i] && eligible(entries[i], entries[j]) {
					best = admit(best, candidate, families, limit)
				}
			}
			found[i] = make([]neighbour, len(best))
			for k, p := range best {
				found[i][k] = neighbour{entries[p.entry], entries[i].topic.dot(entries[p.entry].topic)}
			}
			slices.SortStableFunc(found[i], nearestFirst)
		}
	})
	return found
}

func nearestFirst(a, b neighbour) int { return cmp.Compare(b.similarity, a.similarity) }

func invert(vectors []vector) map[term][]posting {
	index := map[term][]posting{}
	for i, v := range vectors {
		for _, w := range v {
			index[w.term] = append(index[w.term], posting{int32(i), w.weight})
		}
	}
	for t, postings := range index {
		if len(postings) > postingLength {
			slices.SortFunc(postings, strongestFirst)
			index[t] = postings[:postingLength]
		}
	}
	return index
}

// admit puts a candidate among the best, which hold one member of a family.
func admit(best []posting, candidate posting, families []int, limit int) []posting {
	if at := slices.IndexFunc(best, func(p posting) bool { return families[p.entry] == families[candidate.entry] }); at >= 0 {
		if best[at].weight >= candidate.weight {
			return best
		}
		best = slices.Delete(best, at, at+1)
	}
	at, _ := slices.BinarySearchFunc(best, candidate, strongestFirst)
	best = slices.Insert(best, at, candidate)
	return best[:min(len(best), limit)]
}

// inBatches spreads the numbers below n over the processors. Every batch has a
// worker of its own, so a worker may keep scratch space.
func inBatches(n int, newWorker func() func(int)) {
	batches := min(n, 4*runtime.GOMAXPROCS(0))
	parallel.Each(batches, func(batch int) {
		work := newWorker()
		for i := batch; i < n; i += batches {
			work(i)
		}
	})
}
