package text

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Mark cuts s into spans, and highlights the tokens that marked accepts.
// Those that touch, overlap or have only spaces between them make one span.
func Mark(s string, marked func(Token) bool) model.Marked {
	var spans model.Marked
	start, end := 0, 0 // of the last highlighted span
	for token := range Tokens(s) {
		if !marked(token) || token.End <= end {
			continue
		}
		if gap := s[end:max(end, token.Start)]; end > 0 && strings.Trim(gap, " ") == "" {
			spans = spans[:len(spans)-1]
		} else {
			if gap != "" {
				spans = append(spans, model.Span{Text: gap})
			}
			start = token.Start
		}
		end = token.End
		spans = append(spans, model.Span{Text: s[start:end], Marked: true})
	}
	if end < len(s) {
		spans = append(spans, model.Span{Text: s[end:]})
	}
	return spans
}
