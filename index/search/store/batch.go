package store

import (
	"github.com/blevesearch/bleve/v2/document"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

// payloadField names the field that holds a document's payload. It is stored but not indexed.
const payloadField = "payload"

// Field is a named set of terms, each with a frequency above 0. A repeated term counts once.
type Field struct {
	Name  string
	Terms []Term
}

// Term is indexed exactly as given, and its frequency comes back in its postings.
type Term struct {
	Text      string
	Frequency uint32
}

// Batch collects changes that take effect together. It is not safe for concurrent use.
type Batch struct {
	changes *bleveindex.Batch
	// frequencies holds one TokenFreq for each count. Terms with the same count can share a TokenFreq, because Bleve takes
	// a term's text from the map key.
	frequencies map[uint32]*bleveindex.TokenFreq
}

// NewBatch returns an empty batch.
func NewBatch() *Batch {
	return &Batch{changes: bleveindex.NewBatch(), frequencies: map[uint32]*bleveindex.TokenFreq{}}
}

// Add adds a document. The caller may reuse the fields afterwards, but not the payload.
func (b *Batch) Add(id string, payload []byte, fields ...Field) {
	doc := document.NewDocument(id)
	for _, field := range fields {
		terms := make(bleveindex.TokenFrequencies, len(field.Terms))
		for _, term := range field.Terms {
			terms[term.Text] = b.tokenFreq(term.Frequency)
		}
		doc.AddField(analyzedField{document.NewTextFieldWithIndexingOptions(field.Name, nil, nil, bleveindex.IndexField), terms})
	}
	b.changes.Update(doc.AddField(document.NewTextFieldWithIndexingOptions(payloadField, nil, payload, bleveindex.StoreField)))
}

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
	terms bleveindex.TokenFrequencies
}

func (analyzedField) Analyze() {}

func (analyzedField) AnalyzedLength() int { return 1 }

func (f analyzedField) AnalyzedTokenFrequencies() bleveindex.TokenFrequencies { return f.terms }
