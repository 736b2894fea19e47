// Package typo recognises typing and pasting mistakes in names and YAML, so that errors can say what was meant.
package typo

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Plain normalizes a name, so that its kebab-case, snake_case and camelCase spellings become equal.
func Plain(name string) string { return strings.ToLower(separators.Replace(name)) }

// Closest returns the known name that differs from name only in its case and
// separators or by a typo, or "".
func Closest(name string, known []string) string {
	name = Plain(name)
	// Shorter names are allowed fewer typos, because short words are often one letter apart by chance, as "content" and "context" are.
	typos := min(max(len(name)-4, 0)/4, 2)
	best, least := "", typos+1
	for _, candidate := range known {
		other := Plain(candidate)
		if max(len(other)-len(name), len(name)-len(other)) >= least {
			continue
		}
		distance := 0
		if !differsByAdjacentSwap(name, other) {
			distance = levenshtein.ComputeDistance(name, other)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// differsByAdjacentSwap reports whether two strings differ only by a swap of two neighbouring letters.
func differsByAdjacentSwap(a, b string) bool {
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

// CurlyQuotes is the message that explains to the user why a value must not start with a curly quote.
const CurlyQuotes = "curly quotes count as part of the value, so write straight ones or none"

// OpensCurly reports whether a text starts with a curly quote.
func OpensCurly(text string) bool {
	return strings.IndexAny(strings.TrimSpace(text), Curly) == 0
}
