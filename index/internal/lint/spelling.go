package lint

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// plain drops what differs between kebab-case, snake_case and camelCase.
func plain(name string) string { return strings.ToLower(separators.Replace(name)) }

// closest returns the known name that differs from name only in its case and
// separators or by a slip of the keys, or "".
func closest(name string, known []string) string {
	name = plain(name)
	// Short words are too often one letter apart by chance: mode, model.
	best, least := "", min(len(name)/6, 2)+1
	for _, candidate := range known {
		other := plain(candidate)
		if max(len(other)-len(name), len(name)-len(other)) >= least {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, other); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return " Did you mean " + name + "?"
}
