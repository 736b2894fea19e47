package diagram

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/skillatlas/skillatlas/index/display"
)

// The font sizes of shapes.css, in pixels.
const (
	nameSize = 13
	noteSize = 11
)

// oneLine makes untrusted text safe for a drawing: one line of at most limit characters, with no control characters.
func oneLine(text string, limit int) string {
	runes := []rune(display.Printable(strings.Join(strings.Fields(text), " ")))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}

// textWidth estimates a width on the generous side, since the font is the
// reader's own.
func textWidth(text string, size float64) float64 {
	var ems float64
	for _, r := range text {
		ems += runeWidth(r)
	}
	return ems * size
}

func runeWidth(r rune) float64 {
	switch kind := width.LookupRune(r).Kind(); {
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth || strings.ContainsRune("MW@%…\uFFFD", r):
		return 1.03
	case strings.ContainsRune("ijlI.,:;'|! ·", r):
		return 0.31
	case strings.ContainsRune("frt-/()[]", r):
		return 0.44
	case r == 'm' || r == 'w':
		return 0.92
	case unicode.IsUpper(r) || r > unicode.MaxLatin1:
		return 0.76
	}
	return 0.6
}

// fittingLength returns the length in bytes of the longest prefix of text that fits in room pixels.
func fittingLength(text string, size, room float64) int {
	for at, r := range text {
		room -= runeWidth(r) * size
		if room < -0.01 {
			return at
		}
	}
	return len(text)
}

func shorten(text string, size, room float64) string {
	if fittingLength(text, size, room) == len(text) {
		return text
	}
	return strings.TrimRight(text[:fittingLength(text, size, room-textWidth("…", size))], " ,·") + "…"
}

// wrap breaks a name into two lines at most, after a separator if it can.
func wrap(name string, room float64) []string {
	end := fittingLength(name, nameSize, room)
	if end == len(name) {
		return []string{name}
	}
	// A prefix such as "plugin:" is the most natural first line.
	for _, separators := range []string{":", "-_/ "} {
		at := strings.LastIndexAny(name[:end], separators) + 1
		if at > 0 && textWidth(name[at:], nameSize) <= room {
			end = at
			break
		}
	}
	return []string{name[:end], fittingSuffix(name[end:], room)}
}

// fittingSuffix returns as much of the end of a name as fits. Related names often share their start, so the end tells them apart.
func fittingSuffix(name string, room float64) string {
	if fittingLength(name, nameSize, room) == len(name) {
		return name
	}
	room -= textWidth("…", nameSize)
	for at := range name {
		if textWidth(name[at:], nameSize) <= room {
			return "…" + name[at:]
		}
	}
	return "…"
}
