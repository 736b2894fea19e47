package source

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text turns a file's bytes into UTF-8 with "\n" line ends. badLine is the
// first line that held bytes of another encoding, or 0.
func Text(data []byte) (text string, badLine int) {
	// Decoding copies the bytes twice, and only a byte order mark calls for it.
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	text = string(data)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if utf8.ValidString(text) {
		return text, 0
	}
	for line := range strings.Lines(text) {
		badLine++
		if !utf8.ValidString(line) {
			break
		}
	}
	return strings.ToValidUTF8(text, "\uFFFD"), badLine
}

// IsUTF16 reports whether a file starts with the byte order mark of UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// WithoutStrayNULs repairs a Markdown file that starts as text but holds NUL bytes further down, as a broken tool may leave it. line
// is that of the first NUL. They are dropped, not replaced, so that they cannot split a secret and keep it from being masked.
func WithoutStrayNULs(name, text string) (mended string, line int) {
	before, _, found := strings.Cut(text, "\x00")
	if !found || path.Ext(name) != ".md" || !strings.Contains(before, "\n") || strings.ContainsRune(before, utf8.RuneError) {
		return text, 0
	}
	return strings.ReplaceAll(text, "\x00", ""), strings.Count(before, "\n") + 1
}
