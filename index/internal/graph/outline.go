package graph

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// outline follows the Markdown structure around the current line. It holds
// text, and cues are read from that only where a name turns up.
type outline struct {
	headings []level
	leads    []level // the lines that introduce this one: parent items and paragraphs
	previous string  // the line above, if this one continues its sentence
	unclosed string  // the quotation marks that the lines above leave open
	header   string  // the first row of the current table
	fenced   bool
	language string

	line     string // without its indent
	content  int    // where the text starts, after any list marker
	heading  bool
	item     bool
	numbered bool
	indent   int
}

// level is a heading or a lead-in.
type level struct {
	text     string
	depth    int
	numbered bool
	known    bool
	cues     cue
}

// maxLeads bounds the nesting that is tracked.
const maxLeads = 8

func (l *level) read() cue {
	if l.known {
		return l.cues
	}
	var buffer [32]term
	for _, t := range termsOf(l.text, buffer[:0]) {
		if l.cues.has(launches) {
			// In "Spawn these in one message, do not wait", the rest only says how.
			t.cues &^= negates | shows | offers | contrasts | aside
		}
		l.cues |= t.cues
	}
	l.known = true
	return l.cues
}

// advance moves to the next line and reports whether it holds text.
func (o *outline) advance(raw text.Line) bool {
	line, indent := trim(raw.Text)
	above, wasText := o.line, o.line != "" && !o.heading
	if wasText && !o.fenced && above[0] != '|' {
		o.remember()
	}
	o.line, o.previous, o.heading, o.item, o.numbered, o.content = line, "", false, false, false, 0
	if line == "" {
		return false
	}
	if raw.Block == text.Fence && !o.fenced {
		o.leads = shallower(o.leads, 2*indent+2)
	}
	o.fenced, o.language = raw.Block == text.Code, raw.Language
	if raw.Block == text.Fence {
		o.line = ""
		return false
	}
	o.content, o.numbered = listMarker(line)
	o.item = o.content > 0
	if !o.item && wasText && line[0] != '|' && line[0] != '#' && !o.fenced {
		o.previous, o.unclosed = above, unclosedMarks(o.unclosed+above)
	} else {
		o.unclosed = ""
	}
	switch {
	case o.fenced:
	case line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
		depth := strings.IndexByte(line, ' ')
		o.headings = append(shallower(o.headings, depth), level{text: head(line[depth:], 160), depth: depth})
		o.leads, o.heading, o.content = o.leads[:0], true, depth+1
	case line[0] == '|':
		if !strings.HasPrefix(above, "|") {
			o.header = line
		}
	case o.previous == "":
		o.indent = 2 * indent
		if o.item {
			o.indent++ // a list belongs to the paragraph above it
		}
		o.leads = shallower(o.leads, o.indent)
	}
	return true
}

// remember makes the current line the lead-in of what is nested below it.
func (o *outline) remember() {
	lead := level{text: tail(o.line, reach), depth: o.indent, numbered: o.numbered}
	if last := len(o.leads) - 1; o.previous != "" && last >= 0 && o.leads[last].depth == o.indent {
		lead.numbered = o.leads[last].numbered
	}
	if o.leads = shallower(o.leads, o.indent); len(o.leads) < maxLeads {
		o.leads = append(o.leads, lead)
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

// section returns the cues of the nearest heading, and of all that enclose the
// line but the title, which names the item.
func (o *outline) section() (nearest, all cue) {
	for i := range o.headings {
		if heading := &o.headings[i]; i > 0 || heading.depth > 1 {
			nearest = heading.read()
			all |= nearest
		}
	}
	return nearest, all
}

// inNumberedStep reports whether the nearest heading is like "Step 2".
func (o *outline) inNumberedStep() bool {
	if len(o.headings) == 0 {
		return false
	}
	heading := &o.headings[len(o.headings)-1]
	return strings.ContainsFunc(heading.text, isOrdinal) && heading.read().has(step)
}

func isOrdinal(r rune) bool { return '0' <= r && r <= '9' || r == '第' }

// underNumber reports whether a heading above the line is like "2. Build".
func (o *outline) underNumber() bool {
	return slices.ContainsFunc(o.headings, func(heading level) bool {
		_, numbered := listMarker(strings.TrimSpace(heading.text))
		return numbered
	})
}

// introduction returns the cues of the lead-ins that announce what follows,
// and whether the line is part of a numbered step.
func (o *outline) introduction() (all cue, numbered bool) {
	for i := range o.leads {
		lead := &o.leads[i]
		if o.previous != "" && lead.depth == o.indent {
			numbered = numbered || lead.numbered
			break // the start of this very paragraph
		}
		all &^= negates | contrasts // these reach one level down, no further
		text := strings.TrimRight(lead.text, "*_ ")
		if strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") || strings.HasSuffix(lead.text, "**") {
			lead.text = lastSentence(lead.text)
			all |= lead.read()
		}
		numbered = numbered || lead.numbered
	}
	return all, numbered || o.numbered
}

// column returns the heading of the table column that holds the byte at.
func (o *outline) column(at int) string {
	if at > 2048 {
		return ""
	}
	index := strings.Count(o.line[:at], "|")
	for cell := range strings.SplitSeq(head(o.header, 1024), "|") {
		if index == 0 {
			return cell
		}
		index--
	}
	return ""
}

// inDrawing reports whether the line is part of a diagram's source.
func (o *outline) inDrawing() bool { return o.language == "dot" || o.language == "mermaid" }

// inProse reports whether the line is text for the model, and not program code
// or a sample of Markdown.
func (o *outline) inProse() bool {
	switch o.language {
	case "", "text", "txt", "plaintext":
		return true
	}
	return o.inDrawing()
}
