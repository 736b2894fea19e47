package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// isCJK reports whether a character is Chinese, Japanese or Korean, including their punctuation and full-width forms.
func isCJK(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) ||
		0x3000 <= r && r <= 0x30FF || 0xFF00 <= r && r <= 0xFFEF
}

// cjkEmphasisParser lets emphasis start or end at punctuation in Chinese, Japanese and Korean text. CommonMark requires a space beside
// such punctuation, and these languages do not write one.
type cjkEmphasisParser struct{ parser.InlineParser }

func (p cjkEmphasisParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, _ := reader.PeekLine()
	node := p.InlineParser.Parse(parent, reader, pc)
	if mark, ok := node.(*parser.Delimiter); ok && mark.Char != '_' && mark.OriginalLength < len(line) {
		after, _ := utf8.DecodeRune(line[mark.OriginalLength:])
		if (isCJK(before) || isCJK(after)) && !unicode.IsSpace(before) && !unicode.IsSpace(after) {
			mark.CanOpen = mark.CanOpen || !unicode.IsPunct(before)
			mark.CanClose = mark.CanClose || !unicode.IsPunct(after)
		}
	}
	return node
}
