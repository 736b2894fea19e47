// Package typo recognises typing and pasting mistakes in names and YAML, so that errors can say what was meant.
package typo

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Plain drops what differs between kebab-case, snake_case and camelCase.
func Plain(name string) string { return strings.ToLower(separators.Replace(name)) }

// Closest returns the known name that differs from name only in its case and
// separators or by a typo, or "".
func Closest(name string, known []string) string {
	name = Plain(name)
	// Short words are too often one letter apart by chance: content, context.
	typos := min(max(len(name)-4, 0)/4, 2)
	best, least := "", typos+1
	for _, candidate := range known {
		other := Plain(candidate)
		if max(len(other)-len(name), len(name)-len(other)) >= least {
			continue
		}
		distance := 0
		if !swapped(name, other) {
			distance = levenshtein.ComputeDistance(name, other)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// swapped reports whether two neighbouring letters are all that differs.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// Meant returns the known name that an unknown name differs from only by a typo or a plural, or "".
func Meant(name string, known ...string) string {
	if slices.Contains(known, name) {
		return ""
	}
	for _, candidate := range known {
		if strings.TrimSuffix(Plain(name), "s") == strings.TrimSuffix(Plain(candidate), "s") {
			return candidate
		}
	}
	return Closest(name, known)
}

// Curly holds the quotes that a word processor puts in.
const Curly = "“”„‘’‚«"

// CurlyQuotes says what is wrong with a value for which OpensCurly holds.
const CurlyQuotes = "curly quotes count as part of the value, so write straight ones or none"

// OpensCurly reports whether a text starts with a curly quote.
func OpensCurly(text string) bool {
	return strings.IndexAny(strings.TrimSpace(text), Curly) == 0
}
