package owners

import (
	"cmp"
	"slices"
	"strings"
)

// rule is one line of CODEOWNERS.
type rule struct {
	line, section int
	owners        []string
	excludes      bool
	// literal is a text that every matching path holds.
	literal string
	matches func(file string) bool
}

// ruleset indexes the rules so that a path is tested against only a few. A rule's key is a text with which some folder or file name in
// a matching path must start.
type ruleset struct{ byKey map[string][]*rule }

func (s *ruleset) add(pattern string, r *rule) {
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

// candidates returns the rules that may match a file, by section, and the last line first.
func (s *ruleset) candidates(file string) (found []*rule) {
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
	slices.SortFunc(found, func(a, b *rule) int { return cmp.Or(a.section-b.section, b.line-a.line) })
	return found
}

// ownersOf joins the owners of each section's last match. An exclusion holds for its whole section.
func (s *ruleset) ownersOf(file string) (owners []string) {
	if len(s.byKey) == 0 {
		return nil
	}
	for rest := s.candidates(file); len(rest) > 0; {
		var last *rule
		for section := rest[0].section; len(rest) > 0 && rest[0].section == section; rest = rest[1:] {
			if r := rest[0]; (last == nil || r.excludes) && r.matches(file) {
				last = r
			}
		}
		if last != nil && !last.excludes {
			owners = union(owners, last.owners)
		}
	}
	return owners
}

// union adds the missing owners to a list. It never changes a rule's own list: that has no spare capacity, so append copies it.
func union(owners, more []string) []string {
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
