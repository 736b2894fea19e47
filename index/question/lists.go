package question

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Allows reports whether a value matches a filter. A filter with the zero value matches everything.
func Allows[T comparable](filter, value T) bool {
	var unset T
	return filter == unset || filter == value
}

// AppendNew appends a value that is neither empty nor in the list.
func AppendNew(list []string, value string) []string {
	if value == "" || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// Partition splits a list into the elements that pass a test and those that fail, keeping their order.
func Partition[T any](all []T, test func(T) bool) (yes, no []T) {
	yes = make([]T, 0, len(all))
	for _, value := range all {
		if test(value) {
			yes = append(yes, value)
		} else {
			no = append(no, value)
		}
	}
	return yes, no
}

// WorstFirst orders findings by severity.
func WorstFirst(a, b model.Finding) int { return a.Severity.Rank() - b.Severity.Rank() }
