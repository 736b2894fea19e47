package lint

import (
	"iter"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// linesContaining yields each line that holds needle, with its number. It jumps from
// one hit to the next, since most bodies have none.
func linesContaining(text string, firstLine int, needle string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := firstLine; ; number++ {
			at := strings.Index(text, needle)
			if at < 0 {
				return
			}
			start := strings.LastIndexByte(text[:at], '\n') + 1
			number += strings.Count(text[:start], "\n")
			var line string
			line, text, _ = strings.Cut(text[start:], "\n")
			if !yield(number, line) {
				return
			}
		}
	}
}

// isInCodeBlock reports whether a line is in a code block. An HTML comment counts as prose, since the model reads it too.
func isInCodeBlock(line text.Line) bool { return line.Block == text.Code || line.Block == text.Fence }

func containsAny(text string, needles []string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(text, needle) })
}

// splitOnBars splits a list at each "|" character. The bar is the separator so that entries can contain spaces.
func splitOnBars(list string) []string { return strings.Split(list, "|") }
