package review

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
)

// Untouched is the whole output for a change that touches no extension.
const Untouched = "This change touches no extension."

// Empty reports whether there is nothing to tell.
func (r Report) Empty() bool { return len(r.Changes) == 0 && r.Tokens.Before == r.Tokens.After }

// Headline gives the verdict in a sentence. It holds no text of the repository.
func (r Report) Headline() string {
	if r.Empty() {
		return Untouched
	}
	var counts []string
	for _, of := range []Type{Added, Removed, Renamed, Changed} {
		if count := r.Count(of); count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", of))
		}
	}
	verdict := "No remarks"
	if remarks, _ := r.Subjects(); len(remarks) > 0 {
		verdict = display.Counted(len(remarks), "remark")
	}
	if counts == nil {
		return verdict + "."
	}
	return verdict + "; " + strings.Join(counts, ", ") + "."
}

// Costs describes the change in tokens, and each listing that goes over its budget, stays over it or comes back within it. The
// lines hold names from the repository, which the caller must escape.
func (r Report) Costs() (lines []string) {
	if tokens := r.Tokens; tokens.Before != tokens.After {
		lines = append(lines, fmt.Sprintf("Always loaded: about %d → %d tokens (%+d).", tokens.Before, tokens.After, tokens.After-tokens.Before))
	}
	for _, l := range r.Listings {
		standing := "within"
		switch {
		case l.After > l.Budget && l.Before > l.Budget:
			standing = "still over"
		case l.After > l.Budget:
			standing = "now over"
		case l.Before > l.Budget:
			standing = "now within"
		case len(r.Listings) > 1:
			continue
		}
		lines = append(lines, fmt.Sprintf("Listing of skills (%s): %d → %d tokens, %s its budget of %d.",
			l.Name, l.Before, l.After, standing, l.Budget))
	}
	return lines
}
