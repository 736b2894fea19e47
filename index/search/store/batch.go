package store

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/document"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

// payloadField names the field that holds a document's payload. It is stored but not indexed.
const payloadField = "payload"

// Bleve needs about this many bytes for each part of a batch while it builds a segment. It copies a payload twice.
const bytesPerTerm, bytesPerPosting, bytesPerDocument, bytesPerPayloadByte = 350, 55, 1000, 3

// Field is a named set of terms, each with a frequency above 0. A repeated term counts once.
type Field struct {
	Name  string
	Terms []Term
}

// Term is one term of a document. Its frequency comes back in its postings.
type Term struct {
	// Number is what the batch's AddTerm returned.
	Number    uint32
	Frequency uint32
}

// Batch collects changes that take effect together. It is not safe for concurrent use.
type Batch struct {
	changes *bleveindex.Batch
	// terms holds the text of each term by its number. The texts lie side by side in letters, because Bleve hashes a term's text
	// twice for each posting, and would otherwise spend most of that time waiting for memory.
	terms   []string
	letters strings.Builder
	// frequencies holds one TokenFreq for each count. Terms with the same count can share a TokenFreq, because Bleve takes
	// a term's text from the map key.
	frequencies map[uint32]*bleveindex.TokenFreq
	maps        map[mapKey]bleveindex.TokenFrequencies
	memory      int
}

// mapKey tells which fields take turns with one map: those of one name whose numbers of terms have the same length in bits.
type mapKey struct {
	field string
	bits  int
}

// NewBatch returns an empty batch.
func NewBatch() *Batch {
	return &Batch{
		changes: bleveindex.NewBatch(), frequencies: map[uint32]*bleveindex.TokenFreq{}, maps: map[mapKey]bleveindex.TokenFrequencies{},
	}
}

// AddTerm returns a number by which this batch's documents can refer to a term. The term is indexed exactly as given.
func (b *Batch) AddTerm(text string) uint32 {
	b.memory += bytesPerTerm
	start := b.letters.Len()
	b.letters.WriteString(text)
	b.terms = append(b.terms, b.letters.String()[start:])
	return uint32(len(b.terms) - 1)
}

// TermText returns the term that AddTerm gave a number.
func (b *Batch) TermText(number uint32) string { return b.terms[number] }

// Add adds a document. The caller may reuse the fields afterwards, but not the payload.
func (b *Batch) Add(id string, payload []byte, fields ...Field) {
	doc := document.NewDocument(id)
	b.memory += bytesPerDocument + bytesPerPayloadByte*len(payload)
	for _, field := range fields {
		b.memory += bytesPerPosting * len(field.Terms)
		empty := document.NewTextFieldWithIndexingOptions(field.Name, nil, nil, bleveindex.IndexField)
		doc.AddField(&analyzedField{empty, b, slices.Clone(field.Terms)})
	}
	b.changes.Update(doc.AddField(document.NewTextFieldWithIndexingOptions(payloadField, nil, payload, bleveindex.StoreField)))
}

// Memory estimates how many bytes it takes to apply the batch.
func (b *Batch) Memory() int { return b.memory }

// Delete removes a document.
func (b *Batch) Delete(id string) { b.changes.Delete(id) }

// Apply writes a batch of changes to the index. Several batches may be written concurrently.
func (s *Store) Apply(b *Batch) error { return s.index.Batch(b.changes) }

func (b *Batch) tokenFreq(frequency uint32) *bleveindex.TokenFreq {
	shared := b.frequencies[frequency]
	if shared == nil {
		shared = &bleveindex.TokenFreq{}
		shared.SetFrequency(int(frequency))
		b.frequencies[frequency] = shared
	}
	return shared
}

// analyzedField gives Bleve terms that are already counted, so that Bleve does not tokenize the text itself.
type analyzedField struct {
	*document.TextField
	batch *Batch
	terms []Term
}

func (*analyzedField) Analyze() {}

func (*analyzedField) AnalyzedLength() int { return 1 }

// AnalyzedTokenFrequencies fills a map that the batch's documents share, since Bleve is done with one document's terms before it asks
// for the next one's. A map for each document would take six times the memory.
func (f *analyzedField) AnalyzedTokenFrequencies() bleveindex.TokenFrequencies {
	key := mapKey{f.Name(), bits.Len(uint(len(f.terms)))}
	terms := f.batch.maps[key]
	if terms == nil {
		terms = make(bleveindex.TokenFrequencies, len(f.terms))
		f.batch.maps[key] = terms
	}
	clear(terms)
	for _, term := range f.terms {
		terms[f.batch.terms[term.Number]] = f.batch.tokenFreq(term.Frequency)
	}
	return terms
}
