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

// ansiStyle is the code of an ANSI colour or text attribute.
type ansiStyle string

const (
	bold   ansiStyle = "1"
	faint  ansiStyle = "2"
	red    ansiStyle = "31"
	green  ansiStyle = "32"
	yellow ansiStyle = "33"
	blue   ansiStyle = "34"
)

var kindStyles = map[model.Kind]ansiStyle{model.Command: green, model.Agent: red, model.Skill: blue}

// terminalWriter writes buffered text for people to read, in colour where that is supported. Flush returns any write error.
type terminalWriter struct {
	*bufio.Writer
	colour bool
}

func newTerminalWriter(w io.Writer) *terminalWriter {
	return &terminalWriter{bufio.NewWriter(w), isTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (t *terminalWriter) printLine(format string, args ...any) {
	_, _ = fmt.Fprintf(t, format+"\n", args...)
}

// applyStyle removes the control characters from a text, and applies a style if colour is on.
func (t *terminalWriter) applyStyle(s ansiStyle, text string) string {
	if !t.colour || s == "" {
		return display.Printable(text)
	}
	return "\x1b[" + string(s) + "m" + display.Printable(text) + "\x1b[0m"
}

func (t *terminalWriter) highlightMarkedSpans(text model.Marked) string {
	var painted strings.Builder
	for _, span := range text {
		if span.Marked {
			painted.WriteString(t.applyStyle(yellow, span.Text))
		} else {
			painted.WriteString(display.Printable(span.Text))
		}
	}
	return painted.String()
}

func (t *terminalWriter) printItemHeading(ref model.Ref) {
	place := ref.Repo + "/" + ref.Path
	if ref.Status != model.Active {
		place += " (" + display.Status(ref.Status) + ")"
	}
	t.printLine("%s %s  %s", t.applyStyle(kindStyles[ref.Kind], string(ref.Kind)), t.applyStyle(bold, ref.Name), t.applyStyle(faint, place))
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = display.Printable(line)
	}
	return strings.Join(lines, "\n")
}
