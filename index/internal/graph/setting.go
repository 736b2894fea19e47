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
	sentence      cue    // all that before holds
	verb          cue    // the verb whose object it is
	subject       cue    // the word before that verb
	noun          cue    // "agent" or "skill" beside it
	recipient     bool   // follows "to"
	marked        bool   // alone in backticks, bold or a link
	nearest       cue    // its heading
	section       cue    // all its headings
	lead          cue    // the lines that introduce it
	inStep        bool
}

const markup = "`*_[]\"'“”「」@/ "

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

// clause returns the cues of the name's own clause, as far as the name.
func (around *setting) clause() cue {
	if clause := lastClause(around.before); clause != around.before {
		return cuesOf(clause)
	}
	return around.sentence
}

// readBack looks for the verb before a name, past articles and other names.
func (s *scanner) readBack(around *setting) {
	var buffer [48]term
	terms := termsOf(around.before, buffer[:0])
	around.sentence = union(terms)
	for i := len(terms) - 1; i >= 0; i-- {
		t := terms[i]
		if i == len(terms)-1 && !strings.Contains(tail(around.before, 4), ",") {
			around.noun = t.cues & nouns
		}
		switch {
		case t.cues.has(callingCue | reads | refers):
			around.verb = t.cues
			around.subject = subjectOf(terms[:i], t)
			return
		case t.cues.has(filler | nouns), t.text == "、", t.text == "：", s.names.lookup(t.text) != 0 && t.cues == 0:
			around.recipient = around.recipient || t.text == "to"
		default:
			return
		}
	}
}

// subjectOf returns the cues of what precedes a verb, with describes where the
// verb tells what something else does.
func subjectOf(before []term, verb term) cue {
	if (verb.text == "via" || verb.text == "using") && union(before).has(copula) {
		return describes
	}
	if len(before) == 0 || verb.apart {
		return 0
	}
	last := before[len(before)-1]
	switch {
	case last.cues.has(copula), verb.text == "用" && last.text[0] >= utf8.RuneSelf && !strings.Contains("，：；（→—", last.text):
		return describes // alone, 用 is a verb; after another character, part of a word
	case strings.HasSuffix(verb.text, "s") && !last.cues.has(filler):
		// "This command invokes x" is a call, "the hook invokes x" is not.
		if len(before) < 2 || before[len(before)-2].text != "this" {
			return describes
		}
	}
	return last.cues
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
		if text := firstClause(rest); strings.Contains(text, "とき") || strings.Contains(text, "のは") || strings.Contains(text, "した後") ||
			strings.Contains(text, "され") {
			around.subject |= describes
		}
	}
}
