package config

import (
	"cmp"
	"fmt"
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/skillatlas/skillatlas/index/model"
)

// Silence turns off a rule. Path (in gitignore syntax), Subject (whole) and
// Message (any part) each narrow it, if set.
type Silence struct {
	Rule, Path, Subject, Message, Reason string
	Line                                 int
}

// ApplySilences gives each finding the reason of the last entry that covers it,
// and tells for each entry whether it covers any.
func ApplySilences(entries []Silence, findings []model.Finding) (used []bool) {
	byRule := map[string]*findingSet{}
	for _, entry := range entries {
		if byRule[entry.Rule] == nil {
			byRule[entry.Rule] = &findingSet{}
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
		covers := entry.matcher()
		for _, f := range byRule[entry.Rule].candidates(entry) {
			if (!used[i] || f.Silenced == "") && covers(f) {
				used[i], f.Silenced = true, cmp.Or(f.Silenced, entry.Reason)
			}
		}
	}
	return used
}

// matcher tests a finding of the entry's rule.
func (s Silence) matcher() func(*model.Finding) bool {
	pattern := gitignore.ParsePattern(s.Path, nil)
	return func(f *model.Finding) bool {
		return (s.Subject == "" || s.Subject == f.Subject) && strings.Contains(f.Message, s.Message) &&
			(s.Path == "" || pattern.Match(strings.Split(f.Path, "/"), false) == gitignore.Exclude)
	}
}

// literals lists texts that each covered finding holds in its path, subject or message.
func (s Silence) literals() []string {
	pattern := s.Path
	if at := strings.IndexAny(pattern, `[\`); at >= 0 { // a character class or an escape
		pattern = pattern[:at]
	}
	literals := strings.FieldsFunc(pattern, func(r rune) bool { return strings.ContainsRune("/*? ", r) })
	return slices.DeleteFunc(append(literals, s.Subject, s.Message), func(literal string) bool { return literal == "" })
}

// indexFrom is the number of entries for one rule from which building an index saves time.
const indexFrom = 32

// findingSet holds the findings of one rule, and counts that rule's entries.
type findingSet struct {
	findings []*model.Finding
	entries  int
	// index covers the findings' texts, end to end, and ends is where each stops.
	index *suffixarray.Index
	ends  []int
}

// candidates narrows the findings to those with the entry's rarest literal.
func (s *findingSet) candidates(entry Silence) []*model.Finding {
	if s.entries < indexFrom {
		return s.findings
	}
	if s.index == nil {
		s.buildIndex()
	}
	literals := entry.literals()
	for limit := 4; limit < len(s.findings); limit *= 4 {
		for _, literal := range literals {
			if offsets := s.index.Lookup([]byte(literal), limit); len(offsets) < limit {
				return s.at(offsets)
			}
		}
	}
	return s.findings
}

func (s *findingSet) buildIndex() {
	var texts []byte
	for _, f := range s.findings {
		texts = fmt.Appendln(texts, f.Path, f.Subject, f.Message)
		s.ends = append(s.ends, len(texts))
	}
	s.index = suffixarray.New(texts)
}

func (s *findingSet) at(offsets []int) []*model.Finding {
	findings := make([]*model.Finding, len(offsets))
	for i, offset := range offsets {
		at, _ := slices.BinarySearch(s.ends, offset+1)
		findings[i] = s.findings[at]
	}
	return findings
}
