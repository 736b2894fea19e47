package graph

import "strings"

// isAside reports whether a name stands in text that gives the model no order:
// a list of related items, a sample, or words meant for the user.
func (s *scanner) isAside(at span, around *setting) bool {
	const noOrders = aside | samples | offers | shows | contrasts
	headed := around.nearest&noOrders | around.section&aside
	if s.inNumberedStep() {
		headed = 0
	} else if around.nearest.has(step) {
		headed = around.nearest & noOrders
	}
	if around.verb.has(launches) && around.noun != 0 && !headed.has(offers) && isImperative(around.before) && !s.item {
		headed &^= aside // a paragraph that orders a call, whatever its heading
	}
	sentence := around.sentence
	if isPlainOrder(around) {
		// What leads up to it is a condition or a reason.
		sentence &= samples
	}
	return headed != 0 || s.inSpeech(at) || around.section.has(samples) || around.lead.has(noOrders) ||
		(sentence | around.subject&offers).has(offers|samples|contrasts) || hasAlternative(around.after)
}

// isPlainOrder reports whether a verb such as "invoke" opens the name's clause,
// after a comma or "then".
func isPlainOrder(around *setting) bool {
	if !around.verb.has(launches) {
		return false
	}
	clause := lastClause(around.before)
	earlier := strings.TrimSuffix(around.before, clause)
	return isImperative(clause) && !strings.ContainsAny(earlier, ":：(（")
}

// isImperative reports whether text opens with a verb such as "invoke".
func isImperative(text string) bool {
	var buffer [32]term
	for _, t := range termsOf(text, buffer[:0]) {
		if t.text != "always" && t.text != "first" && t.text != "then" {
			return t.cues.has(launches)
		}
	}
	return false
}

// inSpeech reports whether a name is part of a message: in a block quote, a
// quotation, a dialogue, a menu, or a code span that holds a whole sentence.
func (s *scanner) inSpeech(at span) bool {
	if s.fenced {
		return false
	}
	text := s.line[s.content:]
	if s.line[0] == '>' || len(text) > 3 && text[0] == '[' && text[2] == ']' && text[1] >= 'A' && text[1] < 'X' {
		return true
	}
	before := tail(s.line[:at.start], 2*reach)
	if len(before) == at.start {
		before = s.unclosed + before
	}
	code := before[strings.LastIndexByte(before, '`')+1:]
	return inQuotation(before) || strings.Contains(before, "assistant:") ||
		strings.Count(before, "`")%2 == 1 && cuesOf(code).has(callingCue) && strings.HasSuffix(code, " /")
}

// unclosedMarks returns the quotation mark and backtick that text leaves open.
func unclosedMarks(text string) (marks string) {
	for _, mark := range []string{`"`, "`"} {
		if strings.Count(text, mark)%2 == 1 {
			marks += mark + " "
		}
	}
	return marks
}

// hasAlternative reports whether "instead" ends the clause: "use x instead"
// points away from this item, while "use x instead of grep" is an order.
func hasAlternative(after string) bool {
	if !strings.Contains(after, "instead") {
		return false
	}
	if start, rest, ok := strings.Cut(after, "("); ok {
		_, rest, _ = strings.Cut(rest, ")")
		after = start + rest
	}
	_, rest, found := strings.Cut(firstClause(after), "instead")
	return found && (!strings.HasPrefix(rest, " of") || strings.HasPrefix(rest, " of this"))
}

// isHint reports whether a slash command is a remark on how to meet a
// condition: in brackets, or after the claim that a checklist item makes.
func (s *scanner) isHint(around *setting) bool {
	if strings.Count(around.before, "(") > strings.Count(around.before, ")") {
		return true
	}
	claim, ok := strings.CutPrefix(around.before, "[ ] ")
	return ok && lastClause(claim) != claim
}

// isCondition reports whether text opens with a condition about the work, and
// not about what its reader wants.
func isCondition(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	return strings.HasPrefix(text, "if ") && !strings.Contains(text, "you") && !strings.Contains(text, "user")
}
