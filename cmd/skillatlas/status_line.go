package main

import (
	"io"
	"strings"
)

// statusLine is one line that is redrawn in place on a terminal, and is silent elsewhere.
type statusLine struct {
	w     io.Writer
	shown string
}

func newStatusLine(w io.Writer) *statusLine {
	if !isTerminal(w) {
		w = io.Discard
	}
	return &statusLine{w: w}
}

// show replaces the text of the status line. An empty text erases the line.
func (l *statusLine) show(text string) {
	if text != l.shown {
		_, _ = io.WriteString(l.w, "\r\x1b[K"+text)
	}
	l.shown = text
}

func progressBar(done, total int64) string {
	const width = 30
	filled := int(min(width, width*done/max(1, total)))
	return "[" + strings.Repeat("#", filled) + strings.Repeat("-", width-filled) + "]"
}
