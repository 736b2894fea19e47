package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text turns a file's bytes into UTF-8 with "\n" line ends. badLine is the
// first line that held bytes of another encoding, or 0.
func Text(data []byte) (text string, badLine int) {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text = string(decoded)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if utf8.ValidString(text) {
		return text, 0
	}
	for line := range strings.Lines(text) {
		if badLine++; !utf8.ValidString(line) {
			break
		}
	}
	return strings.ToValidUTF8(text, "\uFFFD"), badLine
}
