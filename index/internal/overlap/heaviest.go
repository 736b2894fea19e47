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
	least, ties := nthWeight(terms, n)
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

// nthWeight finds the nth heaviest weight by quickselect, and says how many of
// the n heaviest have just that weight.
func nthWeight(terms []weighted, n int) (weight float32, ties int) {
	weights := make([]uint32, 0, 512)
	for _, w := range terms {
		weights = append(weights, math.Float32bits(w.weight)) // positive floats order as their bits do
	}
	for {
		pivot, above, notBelow := weights[len(weights)/2], 0, 0
		for _, w := range weights {
			if w > pivot {
				above++
			}
			if w >= pivot {
				notBelow++
			}
		}
		switch {
		case n <= above:
			weights = within(weights, pivot+1, math.MaxUint32)
		case n > notBelow:
			weights, n = within(weights, 0, pivot-1), n-notBelow
		default:
			return math.Float32frombits(pivot), n - above
		}
	}
}

// within filters in place. Written so, it compiles to no branch that depends on the values.
func within(values []uint32, least, most uint32) []uint32 {
	kept := 0
	for _, value := range values {
		values[kept] = value
		if value-least <= most-least {
			kept++
		}
	}
	return values[:kept]
}
