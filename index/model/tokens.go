package model

import "unicode/utf8"

// CharsPerToken is the usual length of a token in English.
const CharsPerToken = 4

// Tokens estimates how many tokens a text takes: one for four ASCII characters,
// one for two of other alphabets, and one for each Chinese, Japanese or Korean
// character.
func Tokens(text string) int {
	const firstWideRune = 0x2E80
	quarters := 0
	for text != "" {
		// Most text is ASCII, so it is skipped eight bytes at a time. The cost page counts every body.
		for len(text) >= 8 && (text[0]|text[1]|text[2]|text[3]|text[4]|text[5]|text[6]|text[7]) < utf8.RuneSelf {
			quarters, text = quarters+8, text[8:]
		}
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch {
		case size == 0:
		case r < utf8.RuneSelf:
			quarters++
		case r < firstWideRune:
			quarters += 2
		default:
			quarters += CharsPerToken
		}
	}
	return (quarters + CharsPerToken - 1) / CharsPerToken
}
