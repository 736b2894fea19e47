// Package text holds the tokenizer, the lexicon and the Markdown line scanner.
// Search and overlap share it, so that they agree on what a word is and means.
package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// Token is one word of a text.
type Token struct {
	// Word is in lower case and in Unicode normal form NFKC.
	Word string
	Stem string
	// Hash is the xxHash of Stem.
	Hash uint64
	// Start and End are byte offsets into the text.
	Start, End int
	// Stop is true for a stop word, such as "the".
	Stop bool
	// Part is true for a token that is one piece of a camel-case word. The pieces follow the whole word: GitHub gives
	// github, and then git and hub.
	Part bool
}

// Tokens yields the words of s in the order of their start. Any punctuation separates words, except in C++, C# and .NET. Chinese,
// Japanese and Korean (CJK) text yields overlapping pairs of characters, or one character where it stands alone.
func Tokens(s string) iter.Seq[Token] { return TokensOf(s, nil) }

// TokensOf is like Tokens, but saves the stemming of each word, as it is written, that is not wanted. wanted may be nil.
func TokensOf(s string, wanted func(written string) bool) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for start, end := range Spans(s) {
			if wanted != nil && !wanted(s[start:end]) {
				continue
			}
			token, parts := tokenAt(s, start, end)
			if !yield(token) {
				return
			}
			for _, length := range parts {
				token, _ = tokenAt(s, start, start+length)
				token.Part, start = true, start+length
				if !yield(token) {
					return
				}
			}
		}
	}
}

// Spans yields the start and end of each token that Words returns. It suits a caller that has its own cache of spellings.
func Spans(s string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for at, more := 0, true; more && at < len(s); {
			if !asciiWord[s[at]] {
				if s[at] < utf8.RuneSelf {
					at++
					continue
				}
				r, size := utf8.DecodeRuneInString(s[at:])
				if IsCJK(r) {
					at, more = yieldCJKPairs(s, at, yield)
					continue
				} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
					at += size
					continue
				}
			}
			var start int
			start, at = wordSpan(s, at)
			more = yield(start, at)
		}
	}
}

// TokenAt returns the token of a span that Spans yielded.
func TokenAt(s string, start, end int) Token {
	token, _ := tokenAt(s, start, end)
	return token
}

// tokenAt also returns the lengths of the pieces of a camel-case word.
func tokenAt(s string, start, end int) (token Token, parts []int) {
	if s[start] >= utf8.RuneSelf {
		if r, _ := utf8.DecodeRuneInString(s[start:]); IsCJK(r) {
			return newCJKToken(s, start, end), nil
		}
	}
	form := cachedWordForm(s[start:end])
	return Token{Word: form.word, Stem: form.stem, Hash: form.hash, Start: start, End: end, Stop: form.stop}, form.parts
}

// Words returns the tokens of s, without the parts of camel-case words.
func Words(s string) (words []Token) {
	for token := range Tokens(s) {
		if !token.Part {
			words = append(words, token)
		}
	}
	return words
}

// IsCJK reports whether r belongs to a script that Tokens cuts into pairs.
func IsCJK(r rune) bool {
	if r < 0x1100 {
		return false
	}
	return 0x4E00 <= r && r <= 0x9FFF || r == 'ー' || r == 'ｰ' ||
		r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

var asciiWord = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
	}
	return table
}()

// wordSpan returns the span of the word whose first letter or digit is at the given offset.
func wordSpan(s string, at int) (start, end int) {
	start, end = at, wordEnd(s, at)
	switch {
	case end-start == 1 && s[start] > '9':
		end += languageSuffixLength(s[end:])
	case start > 0 && s[start-1] == '.' && end-start == 3 && strings.EqualFold(s[start:end], "net"):
		start--
	}
	return start, end
}

func wordEnd(s string, at int) int {
	for {
		for at < len(s) && asciiWord[s[at]] {
			at++
		}
		if at == len(s) || s[at] < utf8.RuneSelf {
			return at
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		if IsCJK(r) || !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || unicode.Is(unicode.Variation_Selector, r) {
			return at
		}
		at += size
	}
}

// languageSuffixLength returns the length of the "++" or "#" at the start of rest, as in C++ and C#, or 0.
func languageSuffixLength(rest string) int {
	switch {
	case strings.HasPrefix(rest, "++"):
		return 2
	case strings.HasPrefix(rest, "#") && (len(rest) == 1 || !asciiWord[rest[1]]):
		return 1
	}
	return 0
}

// yieldCJKPairs yields the run of CJK characters that begins at start.
func yieldCJKPairs(s string, start int, yield func(start, end int) bool) (end int, more bool) {
	middle := endOfCJKCharacter(s, start)
	end = endOfCJKCharacter(s, middle)
	if end == middle {
		return end, yield(start, end)
	}
	for end > middle {
		if !yield(start, end) {
			return end, false
		}
		start, middle, end = middle, end, endOfCJKCharacter(s, end)
	}
	return end, true
}

// endOfCJKCharacter steps over one CJK character, if any, with its voicing mark.
func endOfCJKCharacter(s string, at int) int {
	r, size := utf8.DecodeRuneInString(s[at:])
	if !IsCJK(r) {
		return at
	}
	at += size
	if r, size = utf8.DecodeRuneInString(s[at:]); r == 0x3099 || r == 0x309A || r == 0xFF9E || r == 0xFF9F {
		at += size
	}
	return at
}

func newCJKToken(s string, start, end int) Token {
	word := s[start:end]
	// Normalizing is slow, so it is done only where it can matter. Half-width and compatibility characters begin
	// with the byte 0xEF, and a separate voicing mark makes a pair longer than six bytes.
	if len(word) > 6 || word[0] == 0xEF || word[len(word)-3] == 0xEF {
		word = normalizeWord(word)
	}
	stop := word != "目的" && (strings.HasPrefix(word, "的") || strings.HasSuffix(word, "的")) ||
		strings.HasPrefix(word, "を") || strings.HasSuffix(word, "を")
	return Token{Word: word, Stem: word, Hash: xxhash.Sum64String(word), Start: start, End: end, Stop: stop}
}
