package config

import (
	"cmp"
	"fmt"
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Silence hides the findings of one lint rule. If set, Path (a gitignore pattern), Subject (an exact match) and Message
// (a substring) each restrict which findings are hidden.
type Silence struct {
	Rule, Path, Subject, Message, Reason string
	Line                                 int
}

// ApplySilences marks each finding that a "silence" entry matches with the reason given by the last such entry. It
// reports, for each entry, whether the entry matched any finding.
func ApplySilences(entries []Silence, findings []model.Finding) (used []bool) {
	byRule := map[string]*findingsOfRule{}
	for _, entry := range entries {
		if byRule[entry.Rule] == nil {
			byRule[entry.Rule] = &findingsOfRule{}
		}
		byRule[entry.Rule].entries++
	}
	for i := range findings {
		if set := byRule[findings[i].Rule]; set != nil {
			set.findings = append(set.findings, &findings[i])
		}
	}
	used = make([]bool, len(entries))
	for i, entry := range slices.Backward(entries) {
		covers := entry.findingMatcher()
		for _, f := range byRule[entry.Rule].findingsThatMayMatch(entry) {
			if (!used[i] || f.Silenced == "") && covers(f) {
				used[i], f.Silenced = true, cmp.Or(f.Silenced, entry.Reason)
			}
		}
	}
	return used
}

// findingMatcher returns a function that reports whether this "silence" entry matches a finding. The finding's rule is not checked again.
func (s Silence) findingMatcher() func(*model.Finding) bool {
	pattern, message := gitignore.ParsePattern(s.Path, nil), display.Unmarked(s.Message)
	return func(f *model.Finding) bool {
		return (s.Subject == "" || s.Subject == f.Subject) && strings.Contains(display.Unmarked(f.Message), message) &&
			(s.Path == "" || pattern.Match(strings.Split(f.Path, "/"), false) == gitignore.Exclude)
	}
}

// requiredSubstrings lists strings that a finding must contain, in its path, subject or message, for this "silence"
// entry to match the finding.
func (s Silence) requiredSubstrings() []string {
	pattern := s.Path
	if at := strings.IndexAny(pattern, `[\`); at >= 0 { // a character class or an escape
		pattern = pattern[:at]
	}
	literals := strings.FieldsFunc(pattern, func(r rune) bool { return strings.ContainsRune("/*? ", r) })
	return slices.DeleteFunc(append(literals, s.Subject, display.Unmarked(s.Message)), func(literal string) bool { return literal == "" })
}

// indexFrom is the least number of "silence" entries for one rule at which indexing the findings is faster than testing each finding.
const indexFrom = 32

// findingsOfRule holds the findings of one lint rule, and counts the "silence" entries for that rule.
type findingsOfRule struct {
	findings []*model.Finding
	entries  int
	// index is a suffix array over the concatenated texts of all the findings. ends holds the offset at which each finding's text ends.
	index *suffixarray.Index
	ends  []int
}

// findingsThatMayMatch returns the findings that a "silence" entry may match: those that contain the rarest of the
// strings that the entry requires.
func (s *findingsOfRule) findingsThatMayMatch(entry Silence) []*model.Finding {
	if s.entries < indexFrom {
		return s.findings
	}
	if s.index == nil {
		s.buildIndex()
	}
	literals := entry.requiredSubstrings()
	for limit := 4; limit < len(s.findings); limit *= 4 {
		for _, literal := range literals {
			if offsets := s.index.Lookup([]byte(literal), limit); len(offsets) < limit {
				return s.findingsAtOffsets(offsets)
			}
		}
	}
	return s.findings
}

func (s *findingsOfRule) buildIndex() {
	var texts []byte
	for _, f := range s.findings {
		texts = fmt.Appendln(texts, f.Path, f.Subject, display.Unmarked(f.Message))
		s.ends = append(s.ends, len(texts))
	}
	s.index = suffixarray.New(texts)
}

func (s *findingsOfRule) findingsAtOffsets(offsets []int) []*model.Finding {
	findings := make([]*model.Finding, len(offsets))
	for i, offset := range offsets {
		at, _ := slices.BinarySearch(s.ends, offset+1)
		findings[i] = s.findings[at]
	}
	return findings
}
