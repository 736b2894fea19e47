package calls

import (
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/resolve"
)

// maxJudged is how many occurrences of one name in one text are analysed. Analysis is the costly part of a scan, and further
// occurrences are unlikely to add a call.
const maxJudged = 1000

func (s *scanner) mayJudge(name string) bool {
	s.judged[name]++
	return s.judged[name] <= maxJudged
}

// consider records an occurrence of a name with its signals, unless it is only an ordinary word there.
func (s *scanner) consider(at span, ref reference) {
	ref.common = ref.form == word && !strings.ContainsAny(ref.name, "-_:") && ref.name[0] < utf8.RuneSelf
	bare := ref.form == word && !s.isMarked(at)
	if bare && englishWords[strings.ToLower(ref.name)].has(kindNoun) { // "spawn sub-agents" names no item
		return
	}
	if bare && ref.common && !ref.unknown && !s.mayBeName(at, ref.in) || !s.mayJudge(ref.name) {
		return
	}
	whole := at
	if ref.form == syntax && s.last.end > 0 { // the clause is that of the whole call
		whole.start = s.last.start
		if before, opened := strings.CutSuffix(s.line[:whole.start], "("); opened {
			whole.start = len(strings.TrimRightFunc(before, func(r rune) bool { return r < utf8.RuneSelf && isWordByte(byte(r)) }))
		}
	}
	c := s.clauseOf(whole)
	ref.signals = s.signalsOf(at, &ref, c)
	if ref.form == word {
		ref.in = c.kindMeant(ref.in)
	}
	if ref.signals.has(underExample) && isBuiltin(ref.name, ref.in&agents) ||
		ref.builtin && ref.form == word && c.noun != agentNoun && (bare || !ref.signals.has(launched)) {
		return
	}
	if ref.mustExist && ref.form != syntax {
		handed := ref.signals.has(handedWork) && classOf(c.words[c.governor]).has(instrument)
		ordered := (ref.signals.any(launched, used, inListToLoad) || handed) && !ref.signals.has(narrated)
		ref.kindStated = s.givesKind(at, &ref, c)
		ref.mustExist = (ordered || s.isTagged(at)) && (ref.kindStated || strings.Contains(ref.name, ":"))
		if !ref.mustExist && ref.unknown {
			return
		}
	}
	ref.drawn = s.language == "dot" || s.language == "mermaid"
	ref.step, ref.line = s.step(), s.number
	if !s.seen[ref] {
		s.seen[ref] = true
		ref.sentence = excerpt(s.line, at.start)
		s.references = append(s.references, ref)
	}
}

// neighbours returns the classes of the English words on either side of a span.
func (s *scanner) neighbours(at span) (before, after class) {
	left := strings.TrimRight(tail(s.line[:at.start], len("sub-agents **`")), markup)
	right := strings.TrimLeft(head(s.line[at.end:], len("`** サブエージェント")), markup)
	left = left[strings.LastIndexAny(left, " (")+1:]
	if left != "" {
		before = classOf(strings.ToLower(strings.TrimRight(left, ":*")))
	}
	if end := strings.IndexAny(right, " .,:;)"); end >= 0 {
		right = right[:end]
	}
	if right != "" {
		after = classOf(strings.ToLower(right))
	}
	return before, after
}

// mayBeName reports whether a single word without markup, such as "review", is used in a way that suggests a name.
func (s *scanner) mayBeName(at span, in resolve.Namespaces) bool {
	if s.inProgram() || s.block.kind == heading && s.line[at.start] < 'a' {
		return false
	}
	before, after := s.neighbours(at)
	if after.has(kindNoun) {
		return true
	}
	rest := strings.TrimLeft(s.line[at.end:], " ")
	ends := rest == "" || strings.ContainsAny(rest[:1], "()/.+|") || after.has(connective|instrument|preposition)
	left := strings.TrimRight(tail(s.line[:at.start], reach), "* ")
	isEntry := s.block.kind == tableRow && strings.HasSuffix(left, "|") || s.block.kind == listItem && strings.HasSuffix(left, ":")
	return in&agents != 0 && ends && s.line[at.start] >= 'a' && (before.has(anyVerb|kindNoun) || isEntry)
}

// noteFile records a supporting file or folder, and whether the text says to read it.
func (s *scanner) noteFile(at span, written string) {
	if s.textKind != skillText || s.inProgram() && s.language != "bash" || !s.mayJudge(written) {
		return
	}
	c := s.clauseOf(at)
	found := s.blockSignals(at, c)
	told := found.any(underOrder, inStep) || classesOf(wordsOf(c.before+" "+c.after)).has(readVerb)
	s.files = append(s.files, namedFile{written, told && !found.any(forbidden, underExample) && c.polarity() != banned})
}

// inComment reports whether an HTML comment that starts within the line holds a span.
func (s *scanner) inComment(at span) bool {
	if !s.commented {
		return false
	}
	before := tail(s.line[:at.start], 4*reach)
	return strings.LastIndex(before, "<!--") > strings.LastIndex(before, "-->")
}
