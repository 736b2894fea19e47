package verdicts

import (
	"regexp"
	"slices"
	"strings"
)

// Line is a line that names the target of a call, with enough of its surroundings to tell what it means.
type Line struct {
	// Path is set only for a line outside the item's own file.
	Path string `json:"path,omitempty"`
	Line int    `json:"line"`
	// Headings holds the headings above the line, the outermost first.
	Headings []string `json:"headings,omitempty"`
	// Lead is the text that introduces the list, table or code block in which the line stands.
	Lead   string `json:"lead,omitempty"`
	Before string `json:"before,omitempty"`
	Text   string `json:"text"`
	After  string `json:"after,omitempty"`
	Fenced bool   `json:"fenced,omitempty"`
}

// lineInFile is one line among those of its file. column is where the name starts, and evidence is true for the edge's own line.
type lineInFile struct {
	path                  string
	lines                 []string
	index, number, column int
	evidence              bool
}

var (
	headingLine = regexp.MustCompile(`^(#{1,6})\s`)
	fenceLine   = regexp.MustCompile("^\\s*(```+|~~~+)(.*)")
	// nestedLine matches an entry of a list, a row of a table, or an indented line.
	nestedLine = regexp.MustCompile(`^(?:[-*+]\s|\d+[.)]\s|\||\s)`)
)

func (at lineInFile) line(ownPath string) Line {
	text := at.lines[at.index]
	if start := at.column - lineChars; start > 0 && len(text) > 2*lineChars {
		text = "…" + strings.ToValidUTF8(text[start:], "")
	}
	line := Line{Line: at.number, Text: normalizeAndTruncate(text, 2*lineChars)}
	if at.path != ownPath {
		line.Path = at.path
	}
	at.readAbove(&line)
	for _, next := range at.lines[at.index+1:] {
		if strings.TrimSpace(next) != "" {
			if line.Fenced || !headingLine.MatchString(next) {
				line.After = normalizeAndTruncate(next, lineChars)
			}
			break
		}
	}
	return line
}

// readAbove fills in what the lines above tell: the headings, the lead, the line before, and whether a code block is open.
func (at lineInFile) readAbove(line *Line) {
	var (
		headings            [6]string
		fence, lead, before string
	)
	for _, text := range at.lines[:at.index] {
		marks, level := fenceLine.FindStringSubmatch(text), headingLine.FindStringSubmatch(text)
		switch {
		case strings.TrimSpace(text) == "":
		case marks != nil && fence == "" && !strings.Contains(marks[2], "`"):
			fence = marks[1]
		case marks != nil && fence != "" && strings.HasPrefix(marks[1], fence) && strings.TrimSpace(marks[2]) == "":
			fence = ""
		case fence != "":
			before = text
		case level != nil:
			clear(headings[len(level[1]):])
			headings[len(level[1])-1], lead, before = normalizeAndTruncate(text, lineChars/2), "", ""
		case strings.TrimSpace(text) == "---":
			lead, before = "", ""
		case text[0] == '|' && !strings.HasPrefix(before, "|"): // A table's first row names its columns.
			lead, before = normalizeAndTruncate(lead, lineChars/2)+" "+text, text
		case nestedLine.MatchString(text):
			before = text
		default:
			lead, before = text, text
		}
	}
	line.Headings = slices.DeleteFunc(headings[:], func(heading string) bool { return heading == "" })
	line.Before, line.Fenced = normalizeAndTruncate(before, lineChars), fence != ""
	if lead != before && (line.Fenced || nestedLine.MatchString(at.lines[at.index])) {
		line.Lead = normalizeAndTruncate(lead, lineChars)
	}
}
