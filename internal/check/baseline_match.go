package check

import (
	"regexp"
	"slices"
)

// countsInMessage matches the numbers in a message that change as a file grows, such as line numbers and counts. It does not
// match digits in a name.
var countsInMessage = regexp.MustCompile(`(^|[ (])[\d,]+\b`)

// sameSubject compares subjects. If the known entry has none, as in baselines of the first release, it compares messages.
func sameSubject(known, current BaselineEntry) bool {
	if known.Subject != "" {
		return known.Subject == current.Subject
	}
	return known.Message == current.Message
}

func sameLine(known, current BaselineEntry) bool {
	return known.Text != "" && known.Text == current.Text
}

// matchers are tried in order, the strictest first, so that the finding left unmatched is the one that is really new.
var matchers = []func(known, current BaselineEntry) bool{
	func(known, current BaselineEntry) bool {
		return sameLine(known, current) && sameSubject(known, current)
	},
	sameSubject,
	sameLine,
	func(known, current BaselineEntry) bool { return known.Subject == "" && current.Subject == "" },
}

// MatchBaseline tells for each current finding whether the baseline knows it. An entry
// accounts for one finding only. gone counts the entries that are left over.
func MatchBaseline(known, current []BaselineEntry) (isKnown []bool, gone int) {
	type place struct{ rule, path string }
	open := map[place][]BaselineEntry{}
	for _, entry := range withoutCounts(known) {
		open[place{entry.Rule, entry.Path}] = append(open[place{entry.Rule, entry.Path}], entry)
	}
	current = withoutCounts(current)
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

func withoutCounts(entries []BaselineEntry) []BaselineEntry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Message = countsInMessage.ReplaceAllString(entries[i].Message, "")
	}
	return entries
}
