package search

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/document"
	bleveindex "github.com/blevesearch/bleve_index_api"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

const (
	// stemField holds the stems of every zone, and whole names.
	stemField = "stem"
	// wordField holds the unstemmed words of names and triggers, from which
	// unfinished and mistyped words are put right.
	wordField = "word"
	// longestTerm keeps encoded data out of the dictionary.
	longestTerm = 128
)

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

// lengths holds the number of words in each zone.
type lengths [zones]uint32

// analyze reports each occurrence of a term in c, and measures c.
func analyze(c content, found func(where zone, word, stem string)) (size lengths) {
	for where, s := range c.texts() {
		length, end := uint32(0), 0
		for token := range text.Tokens(s) {
			if len(token.Word) > longestTerm {
				continue
			}
			found(where, token.Word, token.Stem)
			if !token.Stop && !token.Part {
				length++
			}
			if first, second, ok := splitPair(token.Word); ok {
				if token.Start >= end {
					found(where, first, first)
				}
				found(where, second, second)
			}
			end = token.End
		}
		if where != inName {
			size[where] += length
			continue
		}
		if size[inName] == 0 || length < size[inName] {
			size[inName] = length
		}
		term := nameTerm(s)
		found(inName, term, term)
	}
	return size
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

// analyzer makes Bleve documents. It serves one goroutine.
type analyzer struct {
	// slots finds a stem in stems and tally, and is emptied for each document.
	slots map[string]int
	stems []string
	tally []counts
	// Bleve takes a term from the map's key, so values can be shared.
	frequencies map[counts]*bleveindex.TokenFreq
}

func newAnalyzer() *analyzer {
	return &analyzer{slots: map[string]int{}, frequencies: map[counts]*bleveindex.TokenFreq{}}
}

func (a *analyzer) document(hash uint64, c content) *document.Document {
	clear(a.slots)
	a.stems, a.tally = a.stems[:0], a.tally[:0]
	words := bleveindex.TokenFrequencies{}
	size := analyze(c, func(where zone, word, stem string) {
		slot, seen := a.slots[stem]
		if !seen {
			slot = len(a.stems)
			a.slots[stem] = slot
			a.stems, a.tally = append(a.stems, stem), append(a.tally, 0)
		}
		a.tally[slot] = a.tally[slot].plusOne(where)
		if where >= inTrigger && word[0] != '=' && !isCJK(word) {
			words[word] = a.frequency(1)
		}
	})
	stems := make(bleveindex.TokenFrequencies, len(a.stems))
	for slot, stem := range a.stems {
		stems[stem] = a.frequency(a.tally[slot])
	}
	return document.NewDocument(documentID(hash, size)).
		AddField(analyzed(stemField, stems)).AddField(analyzed(wordField, words))
}

func (a *analyzer) frequency(c counts) *bleveindex.TokenFreq {
	frequency := a.frequencies[c]
	if frequency == nil {
		frequency = &bleveindex.TokenFreq{}
		frequency.SetFrequency(int(c))
		a.frequencies[c] = frequency
	}
	return frequency
}

// analyzedField hands Bleve terms that are counted already.
type analyzedField struct {
	*document.TextField
	terms bleveindex.TokenFrequencies
}

func analyzed(name string, terms bleveindex.TokenFrequencies) analyzedField {
	return analyzedField{document.NewTextFieldWithIndexingOptions(name, nil, nil, bleveindex.IndexField), terms}
}

func (analyzedField) Analyze()                                                {}
func (analyzedField) AnalyzedLength() int                                     { return 1 }
func (f analyzedField) AnalyzedTokenFrequencies() bleveindex.TokenFrequencies { return f.terms }

// documentID holds all that ranking needs to know of a document, so that a
// restart reads nothing but ids.
func documentID(hash uint64, size lengths) string {
	id := binary.BigEndian.AppendUint64(nil, hash)
	for _, length := range size {
		id = binary.BigEndian.AppendUint32(id, length)
	}
	return string(id)
}

func parseDocumentID(id string) (hash uint64, size lengths) {
	raw := []byte(id)
	for where := range size {
		size[where] = binary.BigEndian.Uint32(raw[8+4*where:])
	}
	return binary.BigEndian.Uint64(raw), size
}
