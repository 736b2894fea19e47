package graph

import (
	"strings"
	"unicode/utf8"
)

func (s *scanner) isMarked(at span) bool {
	return at.start > 0 && at.end < len(s.line) &&
		strings.IndexByte("`*[@", s.line[at.start-1]) >= 0 && (s.line[at.start-1] == '@' || strings.IndexByte("`*]", s.line[at.end]) >= 0)
}

// mayName is a quick test of whether an unmarked single word has a neighbour
// that could make it a name.
func (s *scanner) mayName(at span) bool {
	before, after := strings.TrimRight(tail(s.line[:at.start], 16), " "), strings.TrimLeft(head(s.line[at.end:], 16), " ")
	previous := before[strings.LastIndexAny(before, " (")+1:]
	if phrases[strings.ToLower(previous)].has(callingCue) || previous == "or" || previous == "to" || previous == "and" || previous == "+" ||
		strings.HasSuffix(before, "/") {
		return true
	}
	if before != "" && (before[len(before)-1] >= utf8.RuneSelf || strings.ContainsAny(before[len(before)-1:], "|>")) ||
		strings.HasPrefix(after, "->") {
		return true
	}
	return after != "" && (after[0] >= utf8.RuneSelf || phrases[strings.ToLower(after[:unitEnd(after, 0)])].has(nouns))
}

// isName reports whether a single word, such as "review", is used as a name.
func (s *scanner) isName(at span, ref *sense, around *setting) bool {
	called := ref.strength > mentioned
	if ref.builtin {
		return called && (around.noun == agentNoun || around.marked && ref.strength == firm)
	}
	switch {
	case around.noun != 0 && around.marked:
		return true
	case around.marked:
		return ref.in&agents != 0 && ref.name == strings.ToLower(ref.name) || ref.strength == firm
	case !called:
		return false
	case around.noun != 0:
		return true
	case ref.strength == listed:
		return s.inChain(at) || s.line[0] == '|' && strings.Trim(around.after, markup) == ""
	}
	// "(use scout)", but not "use scout reports".
	rest := strings.TrimLeft(around.after, " ")
	next, _, _ := strings.Cut(rest, " ")
	ends := rest == "" || strings.ContainsAny(rest[:1], ")/.+") || strings.HasPrefix(around.after, "(") || next == "or" || next == "to" ||
		ref.strength == firm && phrases[next].has(filler)
	return ref.in&agents != 0 && ends && ref.name == strings.ToLower(ref.name)
}
