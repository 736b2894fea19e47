package overlap

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHeaviestAgreesWithAStableSort(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		terms := make([]weightedTerm, 1+dice.IntN(40))
		for i := range terms {
			terms[i] = weightedTerm{stemHash(i), float32(dice.IntN(6)) / 2}
		}
		n, want := 1+dice.IntN(len(terms)), slices.Clone(terms)
		slices.SortStableFunc(want, func(a, b weightedTerm) int { return cmp.Compare(b.weight, a.weight) })
		if got := keepHeaviestTerms(terms, n); !slices.Equal(got, toVector(want[:n])) {
			t.Fatalf("the %d heaviest of %v are not %v", n, terms, got)
		}
	}
}
