package lint

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// plain drops what differs between kebab-case, snake_case and camelCase.
func plain(name string) string { return strings.ToLower(separators.Replace(name)) }

// closest returns the known name that differs from name only in its case and
// separators or by a typo, or "".
func closest(name string, known []string) string {
	name = plain(name)
	// Short words are too often one letter apart by chance: content, context.
	typos := min(max(len(name)-4, 0)/4, 2)
	best, least := "", typos+1
	for _, candidate := range known {
		other := plain(candidate)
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

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return " Did you mean " + name + "?"
}

// some lists the first few names, and counts the rest.
func some(names []string) string {
	const shown = 4
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
