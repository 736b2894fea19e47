package calls

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// outline tracks the Markdown structure around the current line. It keeps the text of headings and lead-ins, and analyses it
// only when a name turns up below them.
type outline struct {
	body     string
	headings []level
	leads    []level // the parent items and the paragraph that introduce this block
	header   string  // the first row of the current table
	fenced   bool
	language string

	number  int    // of the line, from 0
	line    string // without its indent
	offset  int    // where line starts in body
	next    int    // where the following line does
	content int    // where the text starts in line, after any marker
	block   block
}

// block is a paragraph, list item, table row, heading or line of code. The first two may wrap.
type block struct {
	kind     blockKind
	start    int // of its text, in the body
	end      int
	line     int
	depth    int
	numbered bool
}

type blockKind uint8

const (
	noBlock blockKind = iota
	paragraph
	listItem
	tableRow
	heading
	quotation
	codeLine
)

// level is a heading or a lead-in.
type level struct {
	text     string
	line     int
	depth    int
	numbered bool
	// above is the paragraph just before a heading that opens the first part of its section.
	above *level
	// reading is worked out on first use.
	reading *levelReading
}

type levelReading struct {
	classes class
	// order is true if the text tells the reader to start something. announces is true if it introduces a list or block.
	order, announces bool
	// ban is true if it forbids what follows, and ofCallers if what follows calls the item.
	ban, ofCallers bool
	// loads is true if it is an order to load the skills that follow.
	loads bool
}

const (
	// maxLeads bounds the nesting that is tracked.
	maxLeads = 8
	// titleWords is the most words that a heading or lead-in has if it is read as a title.
	titleWords = 5
	// reach is how many bytes on either side of a name are read, which keeps the work on a long line linear.
	reach = 240
)

// advance moves to the next line and reports whether it holds text for the model.
func (o *outline) advance(raw text.Line) bool {
	line, indent := trim(raw.Text)
	o.number, o.line, o.offset, o.next = raw.Number, line, o.next+indent, o.next+len(raw.Text)+1
	o.fenced, o.language = raw.Block == text.Code, raw.Language
	var kind blockKind
	var numbered bool
	kind, o.content, numbered = kindOf(line, raw.Block)
	if kind == paragraph && (o.block.kind == paragraph || o.block.kind == listItem) ||
		kind == quotation && o.block.kind == quotation {
		o.block.end = o.offset + len(line)
		return true
	}
	above := o.block
	o.endBlock()
	o.block = block{kind: kind, start: o.offset + o.content, end: o.offset + len(line), line: raw.Number, depth: 2 * indent,
		numbered: numbered}
	switch {
	case raw.Block == text.Fence && above.kind != codeLine:
		o.leads = shallower(o.leads, 2*indent+2)
	case kind == heading:
		depth := o.content - 1
		title := level{text: head(line[o.content:], reach), line: raw.Number, depth: depth}
		if len(o.leads) == 1 && len(shallower(o.headings, depth)) == len(o.headings) {
			last := o.leads[0]
			title.above = &last
		}
		o.headings, o.leads = append(shallower(o.headings, depth), title), o.leads[:0]
	case kind == tableRow && above.kind != tableRow:
		o.header = line
	case kind == listItem:
		o.block.depth++ // a list belongs to the paragraph above it
		fallthrough
	case kind == paragraph:
		o.leads = shallower(o.leads, o.block.depth)
	}
	return kind != noBlock
}

func kindOf(line string, in text.Block) (kind blockKind, content int, numbered bool) {
	switch {
	case line == "" || in == text.Fence || in == text.Comment:
		return noBlock, 0, false
	case in == text.Code:
		content, numbered = listMarker(line)
		return codeLine, content, numbered
	case line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
		return heading, strings.IndexByte(line, ' ') + 1, false
	case line[0] == '|':
		return tableRow, 0, false
	case line[0] == '>':
		return quotation, 1, false
	}
	content, numbered = listMarker(line)
	if content > 0 {
		return listItem, content, numbered
	}
	return paragraph, 0, false
}

// endBlock makes a paragraph or list item the lead-in of what is nested below it.
func (o *outline) endBlock() {
	if b := o.block; (b.kind == paragraph || b.kind == listItem) && len(o.leads) < maxLeads {
		o.leads = append(o.leads, level{text: tail(o.body[b.start:b.end], reach), line: b.line, depth: b.depth, numbered: b.numbered})
	}
}

// shallower keeps the levels that are shallower than depth.
func shallower(levels []level, depth int) []level {
	for len(levels) > 0 && levels[len(levels)-1].depth >= depth {
		levels = levels[:len(levels)-1]
	}
	return levels
}

// listMarker returns the length of the bullet or number that starts a line.
func listMarker(line string) (length int, numbered bool) {
	if len(line) > 1 && line[1] == ' ' && strings.IndexByte("-*+", line[0]) >= 0 {
		return 2, false
	}
	at := 0
	for at < len(line) && at < 3 && line[at] >= '0' && line[at] <= '9' {
		at++
	}
	if at > 0 && at < len(line) && line[at] >= 'a' && line[at] <= 'h' {
		at++
	}
	if at > 0 && (strings.HasPrefix(line[at:], ". ") || strings.HasPrefix(line[at:], ") ")) {
		return at + 2, true
	}
	return 0, false
}

// around returns the block's text before and after a span of the line, with wrapped lines joined.
func (o *outline) around(at span) (before, after string) {
	before = tail(o.body[min(o.block.start, o.offset+at.start):o.offset+at.start], reach)
	after = head(o.line[at.end:], reach)
	if wraps := o.block.kind == paragraph || o.block.kind == listItem; wraps && len(after) < reach/4 && o.next < len(o.body) {
		next, _, _ := strings.Cut(head(o.body[o.next:], reach), "\n")
		if kind, _, _ := kindOf(strings.TrimSpace(next), text.Prose); kind == paragraph {
			after += " " + strings.TrimSpace(next)
		}
	}
	return strings.ReplaceAll(before, "\n", " "), after
}

// column returns the heading of the table column that holds the byte at.
func (o *outline) column(at int) string {
	cells := strings.Split(head(o.header, 4*reach), "|")
	if index := strings.Count(head(o.line[:at], 8*reach), "|"); index < len(cells) {
		return cells[index]
	}
	return ""
}

// step returns the line, from 1, that opens the step that the block is in, or 0.
func (o *outline) step() int {
	for i := len(o.headings) - 1; i >= 0; i-- {
		if isStepTitle(&o.headings[i]) {
			return o.headings[i].line + 1
		}
	}
	for _, lead := range o.leads {
		if lead.numbered {
			return lead.line + 1
		}
	}
	if o.block.numbered {
		return o.block.line + 1
	}
	return 0
}

// introduction reads the text that introduces the block. A heading such as "Skills" may stand between the two.
func (o *outline) introduction() levelReading {
	if last := len(o.leads) - 1; last >= 0 && o.leads[last].read().announces {
		return *o.leads[last].read()
	}
	if last := len(o.headings) - 1; last >= 0 && len(o.leads) == 0 {
		if title := &o.headings[last]; title.above != nil && strings.EqualFold(title.text, "skills") {
			return *title.above.read()
		}
	}
	return levelReading{}
}

// ordersLoading reports whether a sentence is like "You must load these skills".
func ordersLoading(words []string) bool {
	verb := slices.IndexFunc(words, func(word string) bool { return !isConnective(word) })
	return verb >= 0 && words[verb] == "load" && classesOf(words).has(skillNoun) && !classesOf(words).has(negation|suggestion|example)
}

// isStepTitle reports whether a heading is like "Step 2" or "2. Build".
func isStepTitle(title *level) bool {
	_, numbered := listMarker(title.text)
	return numbered || title.read().classes.has(step) && strings.ContainsAny(title.text, "0123456789第")
}

// read reads the last sentence, which is the one that introduces what follows.
func (l *level) read() *levelReading {
	if l.reading == nil {
		trimmed := strings.TrimRight(l.text, "*_ ")
		sentence := lastSentence(strings.TrimRight(trimmed, ".。"))
		words := wordsOf(sentence)
		all := classesOf(words)
		l.reading = &levelReading{
			classes:   all &^ negation,
			announces: strings.HasSuffix(trimmed, ":") || strings.HasSuffix(trimmed, "：") || strings.HasSuffix(l.text, "**"),
		}
		l.reading.classes |= classesOf(wordsOf(lastClause(strings.TrimRight(trimmed, ":：")))) & negation
		l.reading.ban, l.reading.ofCallers = isBan(words), namesCallers(words)
		l.reading.loads = ordersLoading(words)
		// In a long text, a word such as "scope" or "not" is not the subject of what follows.
		if len(words) > titleWords {
			l.reading.classes &^= relatedness | example | negation
			l.reading.classes |= classesOf(words[:1])&(relatedness|example) | classesOf(words[len(words)-2:])&example
		}
		if len(words) > 0 && words[0] == "sample" {
			l.reading.classes |= example
		}
		if sentence != l.text {
			words = wordsOf(l.text)
			all = classesOf(words)
		}
		l.reading.order = all.has(launchVerb) || all.has(useVerb|readVerb) && all.has(kindNoun) ||
			all.has(useVerb) && slices.Contains(words, "parallel")
	}
	return l.reading
}

// inProgram reports whether the line is program code or data.
func (o *outline) inProgram() bool {
	switch o.language {
	case "", "text", "txt", "plaintext", "dot", "mermaid", "markdown", "md":
		return false
	}
	return true
}
