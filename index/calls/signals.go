package calls

import (
	"cmp"
	"slices"
	"strings"
)

// signal is one fact about a name that bears on whether it is called.
type signal uint8

// signals is a set of them.
type signals uint64

const (
	// How the name is written.
	callSyntax signal = iota
	afterSlash
	everydayWord
	bareWord
	besideKind
	// Its clause.
	launched
	used
	handedWork
	narrated
	ownAction
	inStatement
	isField
	withCondition
	referredTo
	isSubject
	forbidden
	negated
	inDefinition
	amongCallers
	offered
	pointsAway
	forAnotherJob
	cited
	quoted
	inBrackets
	givenAsExample
	// Its block.
	inStep
	inHeading
	underRelated
	underOnward
	underExample
	underOffer
	underProhibition
	inSample
	inFence
	isEntry
	underOrder
	inListToLoad
	inRouting
	// The two items, and which text of the caller it stands in.
	inDescription
	inListedFile
	betweenAgents
	inShortText
	inNumberedItem
	toAgent
)

func (s signals) has(one signal) bool { return s&(1<<one) != 0 }

func (s signals) any(some ...signal) bool { return slices.ContainsFunc(some, s.has) }

func (s *signals) addIf(test bool, one signal) {
	if test {
		*s |= 1 << one
	}
}

// signalsOf reads all that a text says of the name at a span.
func (s *scanner) signalsOf(at span, ref *reference, c *clause) signals {
	found := c.signals() | s.blockSignals(at, c)
	found.addIf(ref.form == syntax, callSyntax)
	found.addIf(ref.form == slash, afterSlash)
	found.addIf(ref.common, everydayWord)
	found.addIf(ref.form == word && !s.isMarked(at) && !strings.Contains(ref.name, ":"), bareWord)
	if ref.form == filePath && classesOf(c.words).has(readVerb) && !found.has(narrated) {
		found = found&^(1<<referredTo) | 1<<used // "read the steps in x/SKILL.md"
	}
	if ref.form == syntax {
		// Some authors write `Skill(x)` wherever they name a skill.
		ordered := found.any(launched, used, handedWork, underOrder) || found.has(isEntry) && found.has(inNumberedItem)
		found.addIf(ref.in == skills && !s.fenced && !ordered && strings.HasSuffix(c.before, "`"), cited)
		found.addIf(s.fenced && s.introduction().ban, forbidden)
		// The words around a tool call are its arguments, and a code block is its usual place.
		found &^= 1<<inSample | 1<<quoted | 1<<inBrackets | 1<<underProhibition | 1<<besideKind | 1<<isSubject
		if s.block.kind != listItem && s.block.kind != tableRow {
			found &^= 1 << isEntry
		}
	}
	return found
}

func (s *scanner) blockSignals(at span, c *clause) (found signals) {
	var nearest, section, lead class
	var ordered, ban, ofCallers bool
	for i := range s.headings {
		if title := &s.headings[i]; i > 0 || title.depth > 1 { // the top one names the item
			nearest, ordered = title.read().classes, title.read().order
			if isStepTitle(title) { // "Step 3: Scope" names a part of the work, whatever its words
				nearest &^= relatedness | example | suggestion | negation
			}
			section |= nearest
			ban, ofCallers = title.read().ban, title.read().ofCallers
		}
	}
	for i := range s.leads {
		if reading := s.leads[i].read(); reading.announces {
			lead = lead&^negation | reading.classes // a prohibition reaches one level down, no further
			ban, ofCallers = reading.ban, reading.ofCallers
		}
		ordered = ordered || s.leads[i].read().order
	}
	// An order that introduces a list outranks the heading above both.
	if last := len(s.leads) - 1; last >= 0 && s.leads[last].read().order && s.leads[last].read().announces {
		nearest &^= relatedness | negation | suggestion
	}
	numbered := s.step() > 0
	entry := s.block.kind != heading && c.opens
	if s.opensEntryToLoad(at) {
		found |= 1 << inListToLoad
		lead &^= relatedness // "Load skill references:"
	}
	var column class
	if s.block.kind == tableRow {
		column = classesOf(wordsOf(s.column(at.start)))
	}
	if entry && c.noun == 0 {
		c.listed = cmp.Or(column&kindNoun, lead&kindNoun, nearest&kindNoun)
	}
	// What a list forbids is the start of each entry. A remark after it, such as "(ask x)", is the remedy.
	found.addIf(ban && s.block.kind == listItem && lastClause(c.before) == c.before && len(c.before) == len(c.opening), forbidden)
	verb, _ := c.verb()
	ofCallers = ofCallers && s.block.kind != paragraph && (verb == 0 || c.labelled)
	found.addIf(ofCallers || s.block.kind == tableRow && namesCallers(wordsOf(s.column(at.start))), amongCallers)
	found.addIf(numbered, inStep)
	found.addIf(s.block.kind == heading, inHeading)
	found.addIf(s.block.numbered && !s.fenced, inNumberedItem)
	found.addIf((nearest | lead).has(relatedness), underRelated)
	found.addIf((section | lead).has(onward), underOnward)
	found.addIf((section | lead).has(example), underExample)
	found.addIf((nearest|lead).has(suggestion) || nearest.has(output) && !numbered || lead.has(output) && s.fenced, underOffer)
	found.addIf((nearest | lead).has(negation), underProhibition)
	typed := s.line[0] == '/' && at.start == 1 // a slash command, whatever language its block claims
	found.addIf(s.block.kind == heading && !numbered, narrated)
	found.addIf(s.fenced && !typed && (s.inProgram() || s.language == "markdown" || s.language == "md"), inSample)
	found.addIf(s.fenced, inFence)
	found.addIf(entry, isEntry)
	ordered = ordered || typed && s.fenced && lead.has(useVerb)
	found.addIf(entry && c.isConditioned(), withCondition)
	found.addIf(entry && (ordered || column.has(launchVerb)), underOrder)
	found.addIf(entry && (nearest|lead|column).has(routing), inRouting)
	found.addIf(s.block.kind == quotation, quoted)
	return found
}

// opensEntryToLoad reports whether a name opens an entry of a list that the reader is told to load.
func (s *scanner) opensEntryToLoad(at span) bool {
	return s.block.kind == listItem && s.block.line == s.number && at.start >= s.content &&
		strings.Trim(head(s.line[s.content:at.start], reach), markup) == "" && s.introduction().loads
}

func (s *scanner) isMarked(at span) bool {
	return at.start > 0 && (s.line[at.start-1] == '@' || at.end < len(s.line) &&
		strings.IndexByte("`*[:", s.line[at.start-1]) >= 0 && strings.IndexByte("`*]", s.line[at.end]) >= 0)
}
