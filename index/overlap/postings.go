package overlap

import (
	"cmp"
	"slices"
)

// These bound the work for one item, however many others there are.
const (
	// topTermCount is how many of a topic's heaviest terms are indexed and looked up.
	topTermCount = 20
	// postingLength is the most entries that are indexed under one term. Those in which the term weighs most are kept.
	postingLength = 96
)

// invertedIndex maps a term to the entries that have it among their top terms.
type invertedIndex map[term][]posting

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

func invert(entries []*entry) invertedIndex {
	index := make(invertedIndex, 2*len(entries))
	for i, e := range entries {
		for _, w := range e.topTerms {
			index[w.term] = append(index[w.term], posting{int32(i), w.weight})
		}
	}
	for t, postings := range index {
		if len(postings) > postingLength {
			slices.SortFunc(postings, strongestFirst)
			index[t] = slices.Clone(postings[:postingLength])
		}
	}
	return index
}

// changedTerms returns the terms whose postings differ from before, or lead to a changed entry.
func (index invertedIndex) changedTerms(before invertedIndex, changed []bool) map[term]bool {
	if !slices.Contains(changed, false) {
		return nil // every entry is searched for anyway
	}
	terms := map[term]bool{}
	for t, postings := range index {
		if !slices.Equal(postings, before[t]) || slices.ContainsFunc(postings, func(p posting) bool { return changed[p.entry] }) {
			terms[t] = true
		}
	}
	return terms
}

// accumulator is scratch space for the dot products of one vector with all that are indexed.
type accumulator struct {
	sums    []float32
	touched []int32
}

// add computes the dot products with v, and returns the entries that share a term with it. Call take
// for each of them before calling add again.
func (a *accumulator) add(index invertedIndex, v vector) []int32 {
	sums, touched := a.sums, a.touched[:0]
	for _, w := range v {
		for _, p := range index[w.term] {
			if sums[p.entry] == 0 {
				touched = append(touched, p.entry)
			}
			sums[p.entry] += w.weight * p.weight
		}
	}
	a.touched = touched
	return touched
}

func (a *accumulator) take(entry int32) float32 {
	sum := a.sums[entry]
	a.sums[entry] = 0
	return sum
}
