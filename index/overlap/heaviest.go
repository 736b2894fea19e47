package overlap

import (
	"math"
	"slices"
)

// heaviest returns the n heaviest of terms in their order, the earlier ones on a tie.
func heaviest(terms []weighted, n int) []weighted {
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
	kept := make([]weighted, 0, n)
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
