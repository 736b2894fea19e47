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

func (t lineTable) offsetOfLine(line int) int { return t.starts[max(0, min(line-1, len(t.starts)-1))] }

// textBetweenLines returns the text from the start of line first to the start of line last.
func (t lineTable) textBetweenLines(first, last int) string {
	return t.text[t.offsetOfLine(first):max(t.offsetOfLine(first), t.offsetOfLine(last))]
}
