package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

const (
	promptTag = `</?[A-Za-z][\w-]*>`
	speaker   = `(?i:user|assistant|human|claude|context)`
)

var (
	endsInTag  = regexp.MustCompile(promptTag + `$`)
	startsTurn = regexp.MustCompile(`^(` + promptTag + `|\**` + speaker + `\**[:：])`)
	// inlineTurn matches the start of a speaker's turn in an example dialogue. The match may be in the middle of a line, since a
	// description is often a single line.
	inlineTurn = regexp.MustCompile(`\s*(</example>|<commentary>|\b` + speaker + `:)`)
	example    = regexp.MustCompile(`\s*<example>`)
)

// adjustLineBreak decides how a soft line break is rendered. It stays a line break beside a prompt's tag or before a turn of a dialogue.
// Between Chinese or Japanese characters it is dropped, since those languages use no spaces.
func adjustLineBreak(node *ast.Text, source []byte) {
	before := bytes.TrimRight(source[node.Segment.Start:node.Segment.Stop], " \t\r")
	_, after, _ := bytes.Cut(source[node.Segment.Stop:], []byte("\n"))
	after = bytes.TrimLeft(after, " \t>")
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	switch {
	case endsInTag.Match(before) || startsTurn.Match(after):
		node.SetHardLineBreak(true)
	case isCJK(last) && isCJK(next) && !unicode.Is(unicode.Hangul, last): // Korean has spaces
		node.SetSoftLineBreak(false)
	}
}

// Dialogue puts each turn of the <example> dialogues in a description on its own line.
func Dialogue(description string) string {
	at := strings.Index(description, "<example>")
	if at < 0 {
		return description
	}
	// Authors write a literal \n in descriptions even where YAML does not turn it into a line break, so it is converted here.
	unescape := strings.NewReplacer(`\n`, "\n").Replace
	examples := inlineTurn.ReplaceAllString(unescape(description[at:]), "\n$1")
	return strings.TrimSpace(example.ReplaceAllString(unescape(description[:at])+examples, "\n\n<example>"))
}
