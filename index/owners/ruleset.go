package owners

import (
	"cmp"
	"slices"
	"strings"
)

// codeownersRule is one line of CODEOWNERS.
type codeownersRule struct {
	line, section int
	owners        []string
	excludes      bool
	// literal is a text that every matching path holds.
	literal string
	matches func(file string) bool
}

// codeownersRules indexes the rules so that a path is tested against only a few. A rule's key is a text with which some
// folder or file name in a matching path must start.
type codeownersRules struct{ byKey map[string][]*codeownersRule }

func (s *codeownersRules) addRule(pattern string, r *codeownersRule) {
	plain := pattern
	if at := strings.IndexAny(pattern, `[\`); at >= 0 {
		plain = pattern[:at]
	}
	key := ""
	for part := range strings.SplitSeq(plain, "/") {
		for i, run := range strings.Split(strings.ReplaceAll(part, "?", "*"), "*") {
			if len(run) > len(r.literal) {
				r.literal = run
			}
			if i == 0 && run != "" && (key == "" || len(s.byKey[run]) <= len(s.byKey[key])) {
				key = run
			}
		}
	}
	s.byKey[key] = append(s.byKey[key], r)
}

// rulesThatMayMatch returns the CODEOWNERS rules that may match a file, ordered by section and, within a section, with the last line first.
func (s *codeownersRules) rulesThatMayMatch(file string) (found []*codeownersRule) {
	take := func(key string) {
		for _, r := range s.byKey[key] {
			if strings.Contains(file, r.literal) {
				found = append(found, r)
			}
		}
	}
	take("")
	for part := range strings.SplitSeq(file, "/") {
		for end := range len(part) {
			take(part[:end+1])
		}
	}
	slices.SortFunc(found, func(a, b *codeownersRule) int { return cmp.Or(a.section-b.section, b.line-a.line) })
	return found
}

// ownersOf returns a file's owners: those of the last matching rule in each section of CODEOWNERS. A section that
// excludes the file adds no owners.
func (s *codeownersRules) ownersOf(file string) (owners []string) {
	if len(s.byKey) == 0 {
		return nil
	}
	for rest := s.rulesThatMayMatch(file); len(rest) > 0; {
		var last *codeownersRule
		for section := rest[0].section; len(rest) > 0 && rest[0].section == section; rest = rest[1:] {
			if r := rest[0]; (last == nil || r.excludes) && r.matches(file) {
				last = r
			}
		}
		if last != nil && !last.excludes {
			owners = appendMissingOwners(owners, last.owners)
		}
	}
	return owners
}

// appendMissingOwners adds to owners the names in more that it lacks. A CODEOWNERS rule's own list is never modified: such a list has
// no spare capacity, so append copies it.
func appendMissingOwners(owners, more []string) []string {
	if len(owners) == 0 {
		return more
	}
	for _, owner := range more {
		if !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return owners
}
