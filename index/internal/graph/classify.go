package graph

import (
	"strings"
	"unicode/utf8"
)

// reach is how many bytes on either side of a name are read, which keeps the
// work on a long line linear.
const reach = 200

// setting is what surrounds one name.
type setting struct {
	before, after string // the rest of its sentence
	verb          cue    // the verb whose object it is
	subject       cue    // the word before that verb
	noun          cue    // "agent" or "skill" beside it
	marked        bool   // alone in backticks, bold or a link
	nearest       cue    // its heading
	section       cue    // all its headings
	lead          cue    // the lines that introduce it
	inStep        bool
}

const markup = "`*_[]\"'“”「」@/ "

// consider classifies a name and keeps it, unless it is just a word.
func (s *scanner) consider(at span, ref sense) {
	ref.common = ref.form == word && !strings.ContainsAny(ref.name, "-_:") && ref.name[0] < utf8.RuneSelf
	marked := s.isMarked(at)
	if ref.form == word && !marked && (!s.inProse() && ref.common || ref.common && !s.mayName(at)) {
		return
	}
	around := s.settingOf(at)
	around.marked = marked
	if ref.form == word {
		switch around.noun {
		case agentNoun:
			ref.in = agents
		case skillNoun:
			ref.in = skills
		}
	}
	ref.strength = s.judge(at, &ref, &around)
	if ref.common && !s.isName(at, &ref, &around) {
		return
	}
	sample := (around.section | around.lead).has(samples) || cuesOf(around.before).has(samples)
	if ref.strength == firm && sample {
		ref.strength = stated
	}
	ref.required = ref.required && ref.strength == firm
	s.keep(at, ref)
}

func (s *scanner) isMarked(at span) bool {
	return at.start > 0 && at.end < len(s.line) &&
		strings.IndexByte("`*[@", s.line[at.start-1]) >= 0 && (s.line[at.start-1] == '@' || strings.IndexByte("`*]", s.line[at.end]) >= 0)
}

// mayName is a quick test of whether an unmarked single word has a neighbour
// that could make it a name.
func (s *scanner) mayName(at span) bool {
	before, after := strings.TrimRight(tail(s.line[:at.start], 16), " "), strings.TrimLeft(head(s.line[at.end:], 16), " ")
	previous := before[strings.LastIndexAny(before, " (")+1:]
	if phrases[strings.ToLower(previous)].has(callingCue) || previous == "or" || previous == "to" || strings.HasSuffix(before, "/") {
		return true
	}
	if before != "" && (before[len(before)-1] >= utf8.RuneSelf || strings.ContainsAny(before[len(before)-1:], "|>")) || strings.HasPrefix(after, "->") {
		return true
	}
	return after != "" && (after[0] >= utf8.RuneSelf || phrases[strings.ToLower(after[:unitEnd(after, 0)])].has(nouns))
}

func (s *scanner) settingOf(at span) setting {
	before := tail(s.line[min(s.content, at.start):at.start], reach)
	if s.previous != "" && at.start < reach {
		before = tail(s.previous, reach/2) + " " + before
	}
	// The address of a link has the same setting as its text.
	if link, ok := strings.CutSuffix(before, "]("); ok {
		before = link[:max(strings.LastIndexByte(link, '['), 0)]
	}
	around := setting{before: lastSentence(before), after: firstSentence(head(s.line[at.end:], reach))}
	around.nearest, around.section = s.section()
	around.lead, around.inStep = s.introduction()
	around.inStep = around.inStep || around.section.has(step)
	s.readBack(&around)
	readOn(&around)
	return around
}

// readBack looks for the verb before a name, past articles and other names.
func (s *scanner) readBack(around *setting) {
	var buffer [48]term
	terms := termsOf(around.before, buffer[:0])
	for i := len(terms) - 1; i >= 0; i-- {
		t := terms[i]
		if i == len(terms)-1 && !strings.Contains(tail(around.before, 4), ",") {
			around.noun = t.cues & nouns
		}
		switch {
		case t.cues.has(callingCue | reads | refers):
			around.verb = t.cues
			if i > 0 && !t.apart {
				around.subject = terms[i-1].cues
			}
			return
		case t.cues.has(filler | nouns), t.text == "、", t.text == "：", s.names.lookup(t.text) != 0 && t.cues == 0:
		default:
			return
		}
	}
}

// readOn reads the noun after a name and, in Japanese, the verb.
func readOn(around *setting) {
	var buffer [48]term
	rest := strings.TrimLeft(around.after, markup)
	terms := termsOf(firstClause(rest), buffer[:0])
	if len(terms) > 1 && terms[0].text == "子" {
		terms = terms[1:]
	}
	if len(terms) > 0 && terms[0].cues.has(nouns) && (rest[0] >= utf8.RuneSelf || isWordByte(rest[0])) {
		around.noun, terms = terms[0].cues&nouns, terms[1:]
	}
	if len(terms) > 1 && strings.Contains("をにへで", terms[0].text) {
		for _, t := range terms[1:min(len(terms), 8)] {
			if t.cues.has(callingCue | reads | refers) {
				around.verb = t.cues
				break
			}
		}
		around.subject = union(terms) & (negates | offers)
		if text := firstClause(rest); strings.Contains(text, "とき") || strings.Contains(text, "のは") || strings.Contains(text, "した後") || strings.Contains(text, "され") {
			around.subject |= describes
		}
	}
}

// judge grades the evidence that a name is called.
func (s *scanner) judge(at span, ref *sense, around *setting) strength {
	clause := cuesOf(lastClause(around.before))
	if (clause | around.subject).has(negates) || strings.Contains(around.before, "❌") || around.lead.has(negates) && around.verb == 0 {
		return mentioned
	}
	if ref.form == syntax {
		if around.nearest.has(negates) || around.lead.has(negates) {
			return mentioned
		}
		return firm
	}
	if s.isAside(at, around) {
		return mentioned
	}
	if said := s.byVerb(ref, around, clause); said != mentioned {
		return said
	}
	if ref.form != filePath && around.verb == 0 && s.isEntry(at, ref, around) {
		return listed
	}
	return mentioned
}

// isAside reports whether a name stands in text that gives the model no order:
// a list of related items, a sample, or words meant for the user.
func (s *scanner) isAside(at span, around *setting) bool {
	sentence := cuesOf(around.before) | around.subject&offers
	speech := s.fence == "" && (s.line[0] == '>' || inQuotation(tail(s.line[:at.start], 2*reach)))
	return speech || !s.inProse() ||
		around.nearest.has(aside|samples|offers|contrasts) && (!around.nearest.has(step) || around.nearest.has(aside) && !s.underStep()) ||
		around.section.has(aside|samples) && !around.nearest.has(step) ||
		around.lead.has(offers|samples|contrasts|aside) ||
		sentence.has(offers|samples|contrasts) || hasAlternative(around.after)
}

// underStep reports whether the nearest heading starts like "Step 2".
func (s *scanner) underStep() bool {
	var buffer [32]term
	terms := termsOf(s.headings[len(s.headings)-1].text, buffer[:0])
	return len(terms) > 0 && terms[0].cues.has(step) && !strings.Contains(strings.ToLower(s.headings[len(s.headings)-1].text), "next")
}

// hasAlternative reports whether "instead" ends the clause: "use x instead"
// points away from this item, while "use x instead of grep" is an order.
func hasAlternative(after string) bool {
	_, rest, found := strings.Cut(firstClause(after), "instead")
	return found && (!strings.HasPrefix(rest, " of") || strings.HasPrefix(rest, " of this")) || strings.Contains(after, "而非此")
}

// byVerb grades a name by the verb that governs it.
func (s *scanner) byVerb(ref *sense, around *setting, clause cue) strength {
	verb := around.verb
	switch {
	case around.subject.has(describes) || verb.has(refers):
		return mentioned
	case ref.form == filePath:
		if verb.has(reads | launches | runs) {
			return stated
		}
	case verb.has(launches):
		return firm
	case ref.form == slash && s.fence != "":
	case ref.form == slash && around.noun == 0:
		if verb.has(runs) || verb.has(uses) && around.inStep {
			return stated
		}
	case verb.has(runs|uses|reads) && around.noun != 0 && around.inStep:
		return firm
	case verb.has(runs | uses), verb.has(reads) && around.noun != 0:
		return stated
	case clause.has(launches) && !clause.has(describes) && (around.noun != 0 || around.marked && ref.in == agents):
		return stated
	}
	return mentioned
}

// isEntry reports whether a name is an entry in a list, table or chain of what
// to call.
func (s *scanner) isEntry(at span, ref *sense, around *setting) bool {
	opens := strings.Trim(around.before, markup) == ""
	ordered := around.lead.has(launches) || around.lead.has(runs|uses) && around.lead.has(nouns)
	switch {
	case ref.form == slash:
		return opens && s.numbered && ordered
	case s.line[0] == '|':
		column := cuesOf(s.column(at.start))
		routed := around.nearest.has(routes) || column.has(routes|launches) || ordered || around.inStep && column.has(agentNoun)
		return routed && (opens || around.marked) && (column.has(nouns|routes|launches) || around.marked && around.nearest.has(nouns))
	case s.inChain(at):
		return ref.in == agents && around.inStep
	case opens && s.item:
		return ordered || ref.in == agents && around.nearest.has(launches)
	case around.noun == agentNoun && around.inStep:
		// "Agent: critic" as the label of a step.
		label := strings.Trim(around.before, markup)
		return len(label) < 16 && (strings.HasSuffix(label, ":") || strings.HasSuffix(label, "："))
	}
	return false
}

// inChain reports whether an arrow joins the name to another.
func (s *scanner) inChain(at span) bool {
	for _, arrow := range []string{"->", "→"} {
		before, left := strings.CutSuffix(strings.TrimRight(tail(s.line[:at.start], reach), markup), arrow)
		before = strings.TrimRight(before, markup)
		after, right := strings.CutPrefix(strings.TrimLeft(head(s.line[at.end:], reach), markup), arrow)
		after = strings.TrimLeft(after, markup)
		if left && s.names.lookup(before[strings.LastIndexAny(before, markup)+1:]) != 0 ||
			right && after != "" && s.names.lookup(after[:unitEnd(after, 0)]) != 0 {
			return true
		}
	}
	return false
}

// isName reports whether a single word, such as "review", is used as a name.
func (s *scanner) isName(at span, ref *sense, around *setting) bool {
	called := ref.strength > mentioned
	if ref.builtin {
		return called && around.noun == agentNoun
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
	ends := rest == "" || strings.ContainsAny(rest[:1], ")/.") || strings.HasPrefix(rest, "or ") || strings.HasPrefix(rest, "to ")
	return ref.in&agents != 0 && ends && ref.name == strings.ToLower(ref.name)
}

// toldToRead reports whether the text orders the model to read a file.
func (s *scanner) toldToRead(at span) bool {
	around := s.settingOf(at)
	said := cuesOf(around.before) | around.verb
	if around.section.has(samples) || cuesOf(lastClause(around.before)).has(negates) {
		return false
	}
	return (said | around.lead).has(reads) || around.inStep && said.has(refers|uses) && !around.nearest.has(aside)
}
