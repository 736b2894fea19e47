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
	for _, r := range text {
		switch {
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
