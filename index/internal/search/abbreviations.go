package search

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// abbreviationTable has one "short: long, long" a line.
//
//go:embed abbreviations.txt
var abbreviationTable string

// equivalent says that the stems from may also be written as the stems to.
type equivalent struct{ from, to []string }

var builtInEquivalents = sync.OnceValue(func() (all []equivalent) {
	for line := range strings.Lines(abbreviationTable) {
		short, longs, _ := strings.Cut(line, ":")
		for long := range strings.SplitSeq(longs, ",") {
			all = appendEquivalents(all, short, long)
		}
	}
	return all
})

// appendEquivalents adds both directions of an abbreviation.
func appendEquivalents(all []equivalent, short, long string) []equivalent {
	a, b := stemsOf(short), stemsOf(long)
	if len(a) == 0 || len(b) == 0 {
		return all
	}
	return append(all, equivalent{a, b}, equivalent{b, a})
}

func stemsOf(s string) (stems []string) {
	for token := range text.Tokens(s) {
		if !token.Part {
			stems = append(stems, token.Stem)
		}
	}
	return stems
}
