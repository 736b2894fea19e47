package text

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Mark cuts s into spans, and highlights the tokens for which marked returns true. Tokens that touch, overlap or have
// only spaces or hyphens between them share one span. A span includes an "'s" after its last word.
func Mark(s string, marked func(Token) bool) model.Marked {
	var spans model.Marked
	start, end := 0, 0 // of the last highlighted span
	for token := range Tokens(s) {
		if !marked(token) || token.End <= end {
			continue
		}
		if gap := s[end:max(end, token.Start)]; end > 0 && strings.Trim(gap, " -") == "" {
			spans = spans[:len(spans)-1]
		} else {
			if gap != "" {
				spans = append(spans, model.Span{Text: gap})
			}
			start = token.Start
		}
		end = token.End + apostropheSuffixLength(s[token.End:])
		spans = append(spans, model.Span{Text: s[start:end], Marked: true})
	}
	if end < len(s) {
		spans = append(spans, model.Span{Text: s[end:]})
	}
	return spans
}

// apostropheSuffixLength returns the length of an ending such as the "'s" of "team's" at the start of rest, or 0.
func apostropheSuffixLength(rest string) int {
	for _, apostrophe := range []string{"'", "’"} {
		if after, ok := strings.CutPrefix(rest, apostrophe); ok && after != "" && asciiWord[after[0]] {
			return len(apostrophe) + wordEnd(after, 0)
		}
	}
	return 0
}
