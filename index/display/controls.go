package display

import (
	"strings"
	"unicode"
)

// IsControl reports whether a character could control a terminal, reverse the direction of the text around it, or make an XML file
// invalid. White space, such as a tab or a line break, does not count.
func IsControl(r rune) bool {
	if ' ' <= r && r <= '~' { // Most characters need no look at the tables.
		return false
	}
	return !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// Printable makes untrusted text safe to print on one line. White space becomes a plain space, and a control character becomes U+FFFD.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
