package overlap

import (
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// contrast matches the start of a clause that may only say how an item works, and so states no boundary.
var contrast = regexp.MustCompile(`(?i)^(?:instead of|rather than|unlike) `)

// BoundariesOf lists the clauses of an item's listing that say what the item is not for, as they are written.
func BoundariesOf(it *model.Item) (clauses []string) {
	for rest, opening := strings.ReplaceAll(truncateForTokenizing(it.Listing()), `\n`, "\n"), true; rest != ""; opening = false {
		sentence := rest[:sentenceEnd(rest)]
		rest = rest[len(sentence):]
		clause := strings.TrimSpace(sentence[findExclusionStart(lowerASCII(sentence), opening):])
		if clause != "" && !contrast.MatchString(clause) && !strings.Contains(clause, " instead of ") {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}
