package lint

import (
	"iter"
	"slices"
	"strings"
)

// linesWith yields each line that holds needle, with its number. It jumps from
// one hit to the next, since most bodies have none.
func linesWith(text string, firstLine int, needle string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := firstLine; ; number++ {
			at := strings.Index(text, needle)
			if at < 0 {
				return
			}
			start := strings.LastIndexByte(text[:at], '\n') + 1
			number += strings.Count(text[:start], "\n")
			var line string
			if line, text, _ = strings.Cut(text[start:], "\n"); !yield(number, line) {
				return
			}
		}
	}
}

// Unfenced yields the lines outside code fences, with their numbers.
func Unfenced(text string, firstLine int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number, depth, fence := firstLine-1, 0, ""
		for line := range strings.Lines(text) {
			number++
			trimmed := strings.TrimLeft(line, " \t>")
			if !strings.HasPrefix(trimmed, "```") && !strings.HasPrefix(trimmed, "~~~") {
				if depth == 0 && !yield(number, line) {
					return
				}
				continue
			}
			info := strings.TrimSpace(strings.TrimLeft(trimmed, trimmed[:1]))
			switch {
			case strings.Contains(info, "`"):
			case depth == 0:
				depth, fence = 1, trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
			case !strings.HasPrefix(trimmed, fence):
			case info != "":
				// Authors nest fences of one length, and the model reads them as meant.
				depth++
			default:
				depth--
			}
		}
	}
}

func containsAny(text string, needles []string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(text, needle) })
}

// phrases splits a list that is written with bars, so that entries may hold spaces.
func phrases(list string) []string { return strings.Split(list, "|") }
