package check

import (
	"regexp"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
)

// countsInMessage matches the numbers in a message that change as a file grows, such as line numbers and counts. It does not
// match digits in a name.
var countsInMessage = regexp.MustCompile(`(^|[ (])[\d,]+\b`)

// haveSameSubject reports whether two baseline entries have the same Subject. If the known entry has no Subject, as in baselines of the
// first release, the messages are compared instead.
func haveSameSubject(known, current BaselineEntry) bool {
	if known.Subject != "" {
		return known.Subject == current.Subject
	}
	return display.Unmarked(known.Message) == display.Unmarked(current.Message)
}

func haveSameLineHash(known, current BaselineEntry) bool {
	return known.Text != "" && known.Text == current.Text
}

// matchers are tried in order, the strictest first, so that the finding left unmatched is the one that is really new.
var matchers = []func(known, current BaselineEntry) bool{
	func(known, current BaselineEntry) bool {
		return haveSameLineHash(known, current) && haveSameSubject(known, current)
	},
	haveSameSubject,
	haveSameLineHash,
	func(known, current BaselineEntry) bool { return known.Subject == "" && current.Subject == "" },
}

// MatchBaseline reports, for each current finding, whether the baseline lists the finding. Each baseline entry matches at most one finding.
// gone is the number of baseline entries that match no finding.
func MatchBaseline(known, current []BaselineEntry) (isKnown []bool, gone int) {
	type place struct{ rule, path string }
	open := map[place][]BaselineEntry{}
	for _, entry := range stripNumbersFromMessages(known) {
		open[place{entry.Rule, entry.Path}] = append(open[place{entry.Rule, entry.Path}], entry)
	}
	current = stripNumbersFromMessages(current)
	isKnown, gone = make([]bool, len(current)), len(known)
	for _, matches := range matchers {
		for i, finding := range current {
			if isKnown[i] {
				continue
			}
			at := place{finding.Rule, finding.Path}
			match := slices.IndexFunc(open[at], func(entry BaselineEntry) bool {
				return (entry.Repo == "" || finding.Repo == "" || entry.Repo == finding.Repo) && matches(entry, finding)
			})
			if match >= 0 {
				isKnown[i], open[at] = true, slices.Delete(open[at], match, match+1)
				gone--
			}
		}
	}
	return isKnown, gone
}

func stripNumbersFromMessages(entries []BaselineEntry) []BaselineEntry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Message = countsInMessage.ReplaceAllString(entries[i].Message, "")
	}
	return entries
}
