package overlap

import (
	"math"
	"slices"
)

// keepHeaviestTerms returns the n terms with the highest weights, in their original order. On a tie, the earlier term is kept.
func keepHeaviestTerms(terms []weightedTerm, n int) []weightedTerm {
	if len(terms) <= n {
		return slices.Clone(terms)
	}
	weights := make([]uint32, 0, 512)
	for _, w := range terms {
		weights = append(weights, math.Float32bits(w.weight)) // positive floats order as their bits do, and integers sort faster
	}
	slices.Sort(weights)
	top := weights[len(weights)-n:]
	least, ties := math.Float32frombits(top[0]), 1
	for ties < n && top[ties] == top[0] {
		ties++
	}
	kept := make([]weightedTerm, 0, n)
	for _, w := range terms {
		if w.weight == least {
			ties--
		}
		if w.weight > least || w.weight == least && ties >= 0 {
			kept = append(kept, w)
		}
	}
	return kept
}
