package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// style is the code of an ANSI colour or text attribute.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	blue   style = "34"
)

var kindStyles = map[model.Kind]style{model.Command: green, model.Agent: red, model.Skill: blue}

// terminal writes buffered text for people to read, in colour where that is supported. Flush returns any write error.
type terminal struct {
	*bufio.Writer
	colour bool
}

func newTerminal(w io.Writer) *terminal {
	return &terminal{bufio.NewWriter(w), isTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (t *terminal) line(format string, args ...any) { _, _ = fmt.Fprintf(t, format+"\n", args...) }

// styled removes the control characters from a text, and applies a style if colour is on.
func (t *terminal) styled(s style, text string) string {
	if !t.colour || s == "" {
		return display.Printable(text)
	}
	return "\x1b[" + string(s) + "m" + display.Printable(text) + "\x1b[0m"
}

func (t *terminal) marked(text model.Marked) string {
	var painted strings.Builder
	for _, span := range text {
		if span.Marked {
			painted.WriteString(t.styled(yellow, span.Text))
		} else {
			painted.WriteString(display.Printable(span.Text))
		}
	}
	return painted.String()
}

func (t *terminal) item(ref model.Ref) {
	place := ref.Repo + "/" + ref.Path
	if ref.Status != model.Active {
		place += " (" + string(ref.Status) + ")"
	}
	t.line("%s %s  %s", t.styled(kindStyles[ref.Kind], string(ref.Kind)), t.styled(bold, ref.Name), t.styled(faint, place))
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = display.Printable(line)
	}
	return strings.Join(lines, "\n")
}
