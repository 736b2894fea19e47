package text

import (
	_ "embed"
	"iter"
	"strings"
)

// abbreviationTable has one "short: long, long" a line.
//
//go:embed abbreviations.txt
var abbreviationTable string

// Abbreviations yields the everyday short forms of software work, each with
// what it may stand for.
func Abbreviations() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(abbreviationTable) {
			short, longs, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if !yield(short, strings.Split(longs, ", ")) {
				return
			}
		}
	}
}
