package graph

import (
	"strings"
	"unicode/utf8"
)

// consider classifies a name and keeps it, unless it is just a word.
func (s *scanner) consider(at span, ref sense) {
	ref.common = ref.form == word && !strings.ContainsAny(ref.name, "-_:") && ref.name[0] < utf8.RuneSelf
	marked := s.isMarked(at)
	if ref.form == word && !marked && phrases[strings.ToLower(ref.name)].has(nouns) {
		return // "spawn sub-agents" does not mean an item of that name
	}
	if ref.common && !marked && (!s.inProse() || !s.mayName(at)) {
		return
	}
	if !s.mayJudge(ref.name) {
		return
	}
	around := s.settingOf(at)
	around.marked = marked
	switch {
	case ref.form != word:
	case around.noun == agentNoun:
		ref.in = agents
	case around.noun == skillNoun:
		ref.in = skills
	case around.verb.has(reads) && ref.in&skills != 0:
		ref.in = skills // an agent is not read or followed
	}
	ref.strength = s.judge(at, &ref, &around)
	if (ref.common || ref.builtin && ref.form == word) && !s.isName(at, &ref, &around) {
		return
	}
	sample := (around.section | around.lead | around.sentence).has(samples)
	if ref.strength == firm && sample {
		ref.strength = stated
	}
	if sample && isBuiltin(ref.name, ref.in&agents) {
		return
	}
	ref.drawn = s.inDrawing()
	ref.stray = ref.form == slash && ref.strength == stated && around.noun == 0 && !around.inStep && !s.underNumber()
	ref.required = ref.required && ref.strength == firm
	s.keep(at, ref)
}

// judge grades the evidence that a name is called.
func (s *scanner) judge(at span, ref *sense, around *setting) strength {
	clause := around.clause()
	if (clause | around.subject).has(negates) || strings.Contains(around.before, "❌") || around.lead.has(negates) && around.verb == 0 {
		return mentioned
	}
	if ref.form == syntax {
		if around.nearest.has(negates) || around.lead.has(negates) {
			return mentioned
		}
		return firm
	}
	if s.isAside(at, around) || s.heading && !s.inNumberedStep() {
		return mentioned
	}
	// Next steps are the user's, but for those that only the model can take.
	if (around.section | around.lead).has(onward) && ref.form != filePath && !around.verb.has(launches) {
		return mentioned
	}
	if s.fenced && ref.form == slash {
		// A block that holds the command, under an order to run it.
		if at.start == 1 && (around.lead.has(launches) || around.lead.has(runs) && around.inStep) {
			return listed
		}
		return mentioned
	}
	if !s.inProse() || ref.form == slash && !around.verb.has(launches) && s.isHint(around) {
		return mentioned
	}
	if said := s.byVerb(ref, around, clause); said != mentioned {
		return said
	}
	if ref.form != filePath && around.verb == 0 && s.isEntry(at, ref, around) {
		if around.lead.has(launches) {
			return stated
		}
		return listed
	}
	return mentioned
}

// byVerb grades a name by the verb that governs it.
func (s *scanner) byVerb(ref *sense, around *setting, clause cue) strength {
	verb := around.verb
	switch {
	case around.subject.has(describes) || verb.has(refers):
		return mentioned
	case ref.form == filePath:
		if verb.has(reads | launches | runs | routes) {
			return stated
		}
	case verb.has(launches):
		return firm
	case ref.form == slash && around.noun == 0:
		if verb.has(runs|routes) || verb.has(uses) && (around.inStep || isCondition(around.before)) {
			return stated
		}
	case verb.has(runs|uses|reads) && around.noun != 0 && around.inStep:
		return firm
	case verb.has(runs | uses), verb.has(reads) && around.noun != 0:
		return stated
	case clause.has(describes):
	case clause.has(launches) && (around.noun != 0 || around.marked && ref.in == agents):
		return stated
	case clause.has(hands) && around.noun != 0 && around.recipient:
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
	case ref.form == slash && s.line[0] == '|':
		return opens && (around.nearest.has(routes) || cuesOf(s.column(at.start)).has(routes|launches))
	case ref.form == slash:
		return opens && s.numbered && ordered
	case s.line[0] == '|':
		column := cuesOf(s.column(at.start))
		if ref.common && column&nouns == agentNoun {
			ref.in = agents
		}
		routed := around.nearest.has(routes) || column.has(routes|launches) || ordered || around.inStep && column.has(agentNoun)
		return routed && (opens || around.marked) && (column.has(nouns|routes|launches) || around.marked && around.nearest.has(nouns))
	case s.inChain(at):
		return ref.in == agents && around.inStep
	case opens && s.item:
		return ordered || around.lead.has(runs) && ref.in == agents || around.nearest.has(launches) &&
			(ref.in == agents || s.inNumberedStep() && around.nearest.has(skillNoun))
	case around.noun != 0 && around.inStep:
		// "Agent: critic" as the label of a step.
		label := strings.Trim(around.before, markup)
		return len(label) < 16 && cuesOf(label).has(nouns) && (strings.HasSuffix(label, ":") || strings.HasSuffix(label, "："))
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

// toldToRead reports whether the text orders the model to read a file.
func (s *scanner) toldToRead(at span) bool {
	around := s.settingOf(at)
	said := around.sentence | around.verb
	told := (said | around.lead).has(reads) || around.inStep && said.has(refers|uses) && !around.nearest.has(aside)
	return told && !around.section.has(samples) && !around.clause().has(negates)
}
