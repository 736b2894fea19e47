package question

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Tally counts how often each value occurs.
type Tally map[string]int

// AddIf counts the value once, if test is true and the value is not empty.
func (t Tally) AddIf(test bool, value string) {
	if test && value != "" {
		t[value]++
	}
}

// LargestFirst lists the counts, the largest first.
func (t Tally) LargestFirst() []Count {
	counts := make([]Count, 0, len(t))
	for value, count := range t {
		counts = append(counts, Count{Value: value, Count: count})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Value, b.Value)) })
	return counts
}

// InOrder returns the counts of the given values in the given order, including those that are zero.
func InOrder[T ~string](t Tally, values ...T) []Count {
	counts := make([]Count, len(values))
	for i, value := range values {
		counts[i] = Count{Value: string(value), Count: t[string(value)]}
	}
	return counts
}

// CountCallers counts the distinct items that make a call in edges. An item that calls itself does not count.
func CountCallers(edges []model.Edge) int {
	callers := map[string]bool{}
	for i := range edges {
		if edge := &edges[i]; edge.Type.Call() && edge.From != edge.To {
			callers[edge.From] = true
		}
	}
	return len(callers)
}

// CountCalls counts the edges that are calls.
func CountCalls(edges []model.Edge) (calls int) {
	for i := range edges {
		if edges[i].Type.Call() {
			calls++
		}
	}
	return calls
}
