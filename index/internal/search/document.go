package search

import (
	"encoding/binary"

	"github.com/blevesearch/bleve/v2/document"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

const (
	// stemField holds the stems of every zone, and whole names.
	stemField = "stem"
	// wordField holds the unstemmed words of names and triggers, from which
	// unfinished and mistyped words are put right.
	wordField = "word"
	// profileField is stored, and not indexed.
	profileField = "profile"
)

// analyzer makes Bleve documents. It serves one goroutine.
type analyzer struct {
	// slots finds a stem in stems and tally by its hash, and is emptied for each document.
	slots map[uint64]int
	stems []string
	tally []counts
	// Bleve takes a term from the map's key, so values can be shared.
	frequencies map[counts]*bleveindex.TokenFreq
}

func newAnalyzer() *analyzer {
	return &analyzer{slots: map[uint64]int{}, frequencies: map[counts]*bleveindex.TokenFreq{}}
}

func (a *analyzer) document(c hashedContent) *document.Document {
	clear(a.slots)
	a.stems, a.tally = a.stems[:0], a.tally[:0]
	words := bleveindex.TokenFrequencies{}
	p := analyze(c.content, func(where zone, word, stem string, hash uint64) {
		slot, seen := a.slots[hash]
		if !seen {
			slot = len(a.stems)
			a.slots[hash] = slot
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
	return document.NewDocument(c.hash).
		AddField(analyzed(stemField, stems)).
		AddField(analyzed(wordField, words)).
		AddField(document.NewTextFieldWithIndexingOptions(profileField, nil, p.encode(), bleveindex.StoreField))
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

func (p profile) encode() (raw []byte) {
	for _, length := range p.size {
		raw = binary.BigEndian.AppendUint32(raw, length)
	}
	return append(raw, p.pairs...)
}

func decodeProfile(raw []byte) (p profile) {
	for where := range p.size {
		p.size[where], raw = binary.BigEndian.Uint32(raw), raw[4:]
	}
	p.pairs = raw
	return p
}
