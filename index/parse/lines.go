package parse

import (
	"slices"
	"strings"
)

// lineTable maps between byte offsets and line numbers, which start at 1.
type lineTable struct {
	text   string
	starts []int
}

func newLineTable(text string) lineTable {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return lineTable{text, starts}
}

func (t lineTable) lineAt(offset int) int {
	line, _ := slices.BinarySearch(t.starts, offset+1)
	return max(1, min(line, len(t.starts)-1))
}

func (t lineTable) start(line int) int { return t.starts[max(0, min(line-1, len(t.starts)-1))] }

// between returns the lines from first up to, but without, last.
func (t lineTable) between(first, last int) string {
	return t.text[t.start(first):max(t.start(first), t.start(last))]
}
