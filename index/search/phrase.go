package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/text"
)

// exactPhrase is a sequence of words that must be consecutive. The index stores no positions, so a phrase is searched
// for in the text itself.
type exactPhrase struct {
	stems []string
	// anchor is the prefix that all inflections of the first word share.
	anchor string
}

func appendPhrase(phrases []exactPhrase, written string) []exactPhrase {
	var p exactPhrase
	for token := range text.Tokens(written) {
		if token.Part {
			continue
		}
		if p.stems == nil {
			p.anchor = inflectionSafePrefix(token)
		}
		p.stems = append(p.stems, token.Stem)
	}
	if p.stems == nil {
		return phrases
	}
	return append(phrases, p)
}

// inflectionSafePrefix returns a word's stem without the last letters that inflection may change. The stem "queri"
// must also find "query", and "make" must find "making".
func inflectionSafePrefix(token text.Token) string {
	anchor := token.Stem
	if last := len(anchor) - 1; last > 1 && (anchor[last] == 'i' || anchor[last] == 'e') {
		anchor = anchor[:last]
	}
	for !strings.HasPrefix(token.Word, anchor) {
		_, size := utf8.DecodeLastRuneInString(anchor)
		anchor = anchor[:len(anchor)-size]
	}
	return anchor
}

func (c searchableText) containsPhrase(p exactPhrase) bool {
	for _, s := range c.textsByZone() {
		if p.offsetInText(s) >= 0 {
			return true
		}
	}
	return false
}

// offsetInText returns the offset of the phrase in s, or -1. It tokenizes s only where it finds the anchor,
// which is many times faster than tokenizing all of it.
func (p exactPhrase) offsetInText(s string) int {
	first, _ := utf8.DecodeRuneInString(p.anchor)
	initials := string(first) + string(unicode.ToUpper(first))
	for at := 0; ; at++ {
		skip := strings.IndexAny(s[at:], initials)
		if skip < 0 {
			return -1
		}
		at += skip
		if end := at + len(p.anchor); end <= len(s) && strings.EqualFold(s[at:end], p.anchor) && p.startsAtOffset(s, at) {
			return at
		}
	}
}

func (p exactPhrase) startsAtOffset(s string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	insideWord := (unicode.IsLetter(before) || unicode.IsDigit(before)) && !text.IsCJK(before)
	if insideWord && s[at] != '.' && !isCJK(p.anchor) {
		return false
	}
	rest := p.stems
	for token := range text.Tokens(s[at:]) {
		if token.Part {
			continue
		}
		if first, _, _ := splitCJKPair(token.Word); token.Stem != rest[0] && first != rest[0] {
			return false
		}
		if rest = rest[1:]; len(rest) == 0 {
			return true
		}
	}
	return false
}
