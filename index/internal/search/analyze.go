package search

import (
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// longestTerm keeps encoded data out of the dictionary.
const longestTerm = 128

// counts holds how often a term occurs in each zone, one byte a zone. Bleve
// keeps it as the term's frequency, so that one posting serves all zones.
type counts uint32

func (c counts) in(where zone) int { return int(c >> (8 * where) & 0xFF) }

func (c counts) plusOne(where zone) counts {
	// Names repeat each other, so a word counts once among them.
	if n := c.in(where); n == 0xFF || n == 1 && where == inName {
		return c
	}
	return c + 1<<(8*where)
}

// least takes the lower count in each zone.
func (c counts) least(other counts) (lower counts) {
	for where := range zones {
		lower |= counts(min(c.in(where), other.in(where))) << (8 * where)
	}
	return lower
}

// profile is what ranking knows of a document besides its postings.
type profile struct {
	// size is the number of words in each zone.
	size  [zones]uint32
	pairs pairSet
}

// analyze reports each occurrence of a term in c, and gives c's profile.
func analyze(c content, found func(where zone, word, stem string, stemHash uint64)) profile {
	var size [zones]uint32
	pairs := make([]uint64, 0, (len(c.trigger)+len(c.body))/8)
	for where, s := range c.texts() {
		length, end := uint32(0), 0
		previous, previousEnd := uint64(0), -pairReach
		for token := range text.Tokens(s) {
			if len(token.Word) > longestTerm {
				continue
			}
			found(where, token.Word, token.Stem, token.Hash)
			first, second, cjk := splitPair(token.Word)
			if cjk {
				if token.Start >= end {
					found(where, first, first, xxhash.Sum64String(first))
				}
				found(where, second, second, xxhash.Sum64String(second))
				end = token.End
			}
			if token.Stop || token.Part {
				continue
			}
			length++
			if !cjk && where != inFiles {
				if token.Start-previousEnd < pairReach {
					pairs = append(pairs, pairHash(previous, token.Hash))
				}
				previous, previousEnd = token.Hash, token.End
			}
		}
		if where != inName {
			size[where] += length
			continue
		}
		if size[inName] == 0 || length < size[inName] {
			size[inName] = length
		}
		term := nameTerm(s)
		found(inName, term, term, xxhash.Sum64String(term))
	}
	return profile{size, newPairSet(pairs)}
}

func isCJK(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return text.IsCJK(r)
}

// splitPair gives the two characters of a CJK pair.
func splitPair(word string) (first, second string, ok bool) {
	if len(word) < 6 || !isCJK(word) {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(word)
	return word[:size], word[size:], true
}
