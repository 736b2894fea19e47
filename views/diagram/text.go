package diagram

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/skillatlas/skillatlas/index/display"
)

// The font sizes of shapes.css, in pixels.
const (
	nameSize   = 13
	noteSize   = 11
	numberSize = 10
)

// oneLine makes untrusted text safe for a drawing: one line of at most limit characters, with no control characters.
func oneLine(text string, limit int) string {
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		if line.Len() > limit*utf8.UTFMax {
			break
		} else if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	text = display.Printable(line.String())
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// textWidth estimates the width of a text in pixels. The estimate errs on the wide side, since the reader's browser chooses the font.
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

// fittingPrefixLength returns the length in bytes of the longest prefix of text that fits in room pixels.
func fittingPrefixLength(text string, size, room float64) int {
	for at, r := range text {
		room -= runeWidth(r) * size
		if room < -0.01 {
			return at
		}
	}
	return len(text)
}

func truncateToWidth(text string, size, room float64) string {
	if fittingPrefixLength(text, size, room) == len(text) {
		return text
	}
	return strings.TrimRight(text[:fittingPrefixLength(text, size, room-textWidth("…", size))], " ,·") + "…"
}

// wrapToTwoLines breaks a name into two lines at most, after a separator if it can.
func wrapToTwoLines(name string, room float64) []string {
	end := fittingPrefixLength(name, nameSize, room)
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
	if fittingPrefixLength(name, nameSize, room) == len(name) {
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
