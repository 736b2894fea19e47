package review

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
)

// Untouched is the whole output for a change that touches no extension.
const Untouched = "This change touches no extension."

// Empty reports whether there is nothing to tell.
func (r Report) Empty() bool {
	return len(r.Changes)+len(r.Folders) == 0 && r.Complete() && r.Tokens.Before == r.Tokens.After
}

// Headline gives the verdict, and counts what it does not cover. It holds no text of the repository.
func (r Report) Headline() string {
	if r.Empty() {
		return Untouched
	}
	return strings.TrimSpace(r.verdict() + r.staleness() + " " + r.leftOut())
}

// Complete reports whether the review left nothing out, and no test's route went stale.
func (r Report) Complete() bool { return len(r.Unread)+r.Excluded+r.Unchecked+r.StaleRoutes == 0 }

func (r Report) staleness() string {
	return textIf(r.StaleRoutes > 0, " "+display.Counted(r.StaleRoutes, "test route")+" went stale.")
}

func (r Report) leftOut() string {
	var counts []string
	if len(r.Unread) > 0 {
		counts = append(counts, display.Counted(len(r.Unread), "place"))
	}
	if r.Excluded > 0 {
		counts = append(counts, display.Counted(r.Excluded, "excluded file")+" that changed")
	}
	if r.Unchecked > 0 {
		counts = append(counts, display.Counted(r.Unchecked, "item")+" that may repeat another")
	}
	if counts == nil {
		return ""
	}
	return "Not looked at: " + strings.Join(counts, " and ") + "."
}

// UnreadLines names the first places that were not looked at. The lines hold paths, which the caller must escape.
func (r Report) UnreadLines() (lines []string) {
	for _, place := range r.Unread[:min(len(r.Unread), namesListed)] {
		lines = append(lines, fmt.Sprintf("%s was not read, because %s.", quoted(location(r.Repo, place.Repo, place.Path)), quoted(place.Reason)))
	}
	if more := len(r.Unread) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("The JSON lists %d more that were not read.", more))
	}
	return lines
}

func (r Report) verdict() string {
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
	for _, f := range r.Folders {
		lines = append(lines, fmt.Sprintf("Always loaded in %s: about %d → %d tokens (%+d).", f.Path, f.Before, f.After, f.After-f.Before))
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
