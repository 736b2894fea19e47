package text

import (
	"iter"
	"strings"
)

// Line is one line of Markdown, with the sort of block, such as prose or code, that the line belongs to.
type Line struct {
	Number int
	// Text is the line as written, without its line end.
	Text  string
	Block Block
	// Language is the first word after the opening fence, in lower case.
	Language string
}

// Block is the sort of Markdown that a line belongs to.
type Block uint8

// The blocks that Lines tells apart.
const (
	Prose Block = iota
	// Fence is a line of backticks or tildes that opens or closes code.
	Fence
	Code
	// Comment is a line inside an HTML comment that begins at the start of a line.
	Comment
)

// Heading returns the level and title of a heading, or 0 for any other line.
func (l Line) Heading() (level int, title string) {
	rest := strings.TrimLeft(l.Text, "#")
	if l.Block != Prose || len(rest) == len(l.Text) || !strings.HasPrefix(rest, " ") {
		return 0, ""
	}
	return len(l.Text) - len(rest), strings.TrimSpace(rest)
}

// Lines yields every line of a Markdown text, numbered from first. It is used instead of a Markdown
// parser, which takes quadratic time on some texts.
func Lines(markdown string, first int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		var blocks markdownBlockState
		number := first
		for raw := range strings.Lines(markdown) {
			line := Line{Number: number, Text: strings.TrimSuffix(raw, "\n")}
			line.Block = blocks.classifyNextLine(line.Text)
			line.Language = blocks.language
			number++
			if !yield(line) {
				return
			}
		}
	}
}

// markdownBlockState tracks the code fence or HTML comment that is open after the lines read so far.
type markdownBlockState struct {
	marker, language string
	depth            int
	inComment        bool
}

func (s *markdownBlockState) classifyNextLine(line string) Block {
	for line != "" && (line[0] == ' ' || line[0] == '\t' || line[0] == '>') {
		line = line[1:]
	}
	switch {
	case s.inComment || s.depth == 0 && strings.HasPrefix(line, "<!--"):
		s.inComment = !strings.Contains(line, "-->")
		return Comment
	case (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && s.openOrCloseCodeFence(line):
		return Fence
	case s.depth > 0:
		return Code
	}
	return Prose
}

// openOrCloseCodeFence reports whether a line that starts like a code fence really is one, and opens or closes the block if so.
func (s *markdownBlockState) openOrCloseCodeFence(line string) bool {
	info := strings.TrimLeft(line, line[:1])
	marker := line[:len(line)-len(info)]
	info = strings.TrimSpace(info)
	switch {
	case strings.Contains(info, "`"): // a code span
		return false
	case s.depth == 0:
		language, _, _ := strings.Cut(info, " ")
		s.marker, s.language, s.depth = marker, strings.ToLower(language), 1
	case !strings.HasPrefix(marker, s.marker):
	case info != "":
		// A fence with a language opens a nested block. Markdown does not allow that, but authors write it and the model understands it.
		s.depth++
	default:
		s.depth--
		if s.depth == 0 {
			s.language = ""
		}
	}
	return true
}
