package search

import (
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/text"
)

// longestTerm is the greatest length of an indexed word in bytes. Longer ones are hashes or encoded data.
const longestTerm = 128

// countsPerZone packs a term's number of occurrences in each part of an item (name, description, body, files) into one
// byte per part. The index stores this number as the term's frequency, so that one posting serves all parts.
type countsPerZone uint32

func (f countsPerZone) countInZone(where textZone) int { return int(f >> (8 * where) & 0xFF) }

func (f countsPerZone) incrementZone(where textZone) countsPerZone {
	// An item's names mostly repeat the same words, so each word counts only once among the names.
	if n := f.countInZone(where); n == 0xFF || n == 1 && where == inName {
		return f
	}
	return f + 1<<(8*where)
}

// minPerZone returns, for each part of an item (name, description, body, files), the lower of the two counts.
func (f countsPerZone) minPerZone(other countsPerZone) (lower countsPerZone) {
	for where := range zones {
		lower |= countsPerZone(min(f.countInZone(where), other.countInZone(where))) << (8 * where)
	}
	return lower
}

// documentStats holds what the ranking needs to know about a document apart from its postings.
type documentStats struct {
	// lengths is the number of words in each part of the item: name, description, body and supporting files.
	lengths [zones]uint32
	bigrams bigramSet
}

// tokenizeDocument tokenizes c, calls found for each occurrence of a term, and returns the document's lengths and bigrams.
func tokenizeDocument(c searchableText, found func(where textZone, word, stem string, stemHash uint64)) documentStats {
	var lengths [zones]uint32
	bigrams := make([]uint32, 0, (len(c.trigger)+len(c.body))/8)
	for where, s := range c.textsByZone() {
		length, end := uint32(0), 0
		previous, previousEnd := uint64(0), -bigramGap
		for token := range text.Tokens(s) {
			if len(token.Word) > longestTerm {
				continue
			}
			found(where, token.Word, token.Stem, token.Hash)
			first, second, cjk := splitCJKPair(token.Word)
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
				if token.Start-previousEnd < bigramGap {
					bigrams = append(bigrams, bigramHash(previous, token.Hash))
				}
				previous, previousEnd = token.Hash, token.End
			}
		}
		if where != inName {
			lengths[where] += length
			continue
		}
		if lengths[inName] == 0 || length < lengths[inName] {
			lengths[inName] = length
		}
		term := wholeNameTerm(s)
		found(inName, term, term, xxhash.Sum64String(term))
	}
	return documentStats{lengths, newBigramSet(bigrams)}
}

func isCJK(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return text.IsCJK(r)
}

// splitCJKPair gives the two characters of a CJK pair.
func splitCJKPair(word string) (first, second string, ok bool) {
	if len(word) < 6 || word[0] < utf8.RuneSelf || !isCJK(word) {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(word)
	return word[:size], word[size:], true
}
