package overlap

import (
	"cmp"
	"slices"
)

// These limits keep the work of finding one item's similar items constant, however many items there are.
const (
	// topTermCount is how many of an item's highest-weighted terms are indexed and looked up.
	topTermCount = 20
	// postingLength is the most items that are indexed under one term. The items in which the term weighs most are kept.
	postingLength = 96
)

// invertedIndex maps a term to the entries that have it among their top terms.
type invertedIndex map[stemHash][]termPosting

type termPosting struct {
	entry  int32
	weight float32
}

func compareHeaviestFirst(a, b termPosting) int {
	switch {
	case a.weight > b.weight:
		return -1
	case a.weight < b.weight:
		return 1
	}
	return cmp.Compare(a.entry, b.entry)
}

func buildInvertedIndex(entries []*weightedItem) invertedIndex {
	index := make(invertedIndex, 2*len(entries))
	for i, e := range entries {
		for _, w := range e.topTerms {
			index[w.term] = append(index[w.term], termPosting{int32(i), w.weight})
		}
	}
	for t, postings := range index {
		if len(postings) > postingLength {
			slices.SortFunc(postings, compareHeaviestFirst)
			index[t] = slices.Clone(postings[:postingLength])
		}
	}
	return index
}

// changedTerms returns the terms whose lists of items differ from those in the earlier index, or include a changed item.
func (index invertedIndex) changedTerms(before invertedIndex, changed []bool) map[stemHash]bool {
	if !slices.Contains(changed, false) {
		return nil // every entry is searched for anyway
	}
	terms := map[stemHash]bool{}
	for t, postings := range index {
		if !slices.Equal(postings, before[t]) || slices.ContainsFunc(postings, func(p termPosting) bool { return changed[p.entry] }) {
			terms[t] = true
		}
	}
	return terms
}

// dotProductAccumulator is scratch space for the dot products of one vector with all that are indexed.
type dotProductAccumulator struct {
	sums    []float32
	touched []int32
}

// accumulateDotProducts computes the dot products with v, and returns the entries that share a term with it. Call take
// for each of them before calling add again.
func (a *dotProductAccumulator) accumulateDotProducts(index invertedIndex, v termVector) []int32 {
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

func (a *dotProductAccumulator) takeDotProduct(entry int32) float32 {
	sum := a.sums[entry]
	a.sums[entry] = 0
	return sum
}
