package search

import (
	"context"
	"errors"

	"github.com/skillatlas/skillatlas/index/search/store"
)

// indexView is a read-only state of the index, as it was after one Stage.
type indexView struct {
	documentCollection
	reader  *store.Reader
	numbers map[string]int // by content hash
}

// newView links each stored document to the ids of the items that have its content. It reuses the
// stats that previous has already read. previous may be nil.
func newView(s *store.Store, itemsByHash map[string][]string, previous *indexView) (_ *indexView, err error) {
	reader, err := s.Reader()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, reader.Close())
		}
	}()
	stored, err := reader.Documents()
	if err != nil {
		return nil, err
	}
	v := &indexView{reader: reader, numbers: make(map[string]int, len(stored))}
	if len(stored) > 0 {
		v.documents = make([]indexedDocument, 0, stored[len(stored)-1].Number+1)
	}
	for _, d := range stored {
		stats, err := previous.loadDocumentStats(d)
		if err != nil {
			return nil, err
		}
		v.numbers[d.ID] = d.Number
		v.addDocument(d.Number, indexedDocument{items: itemsByHash[d.ID], documentStats: stats})
	}
	return v, nil
}

// close releases the view. v may be nil.
func (v *indexView) close() error {
	if v == nil {
		return nil
	}
	return v.reader.Close()
}

// loadDocumentStats reads a document's stats from the store, unless v has them. v may be nil.
func (v *indexView) loadDocumentStats(d store.Document) (documentStats, error) {
	if v != nil {
		if number, known := v.numbers[d.ID]; known {
			return v.documents[number].documentStats, nil
		}
	}
	payload, err := d.Payload()
	return decodeStats(payload), err
}

func (v *indexView) postings(ctx context.Context, stem string) ([]posting, error) {
	stored, err := v.reader.Postings(ctx, stemField, stem)
	list := make([]posting, len(stored))
	for at, p := range stored {
		list[at] = posting{document: p.Document, tf: countsPerZone(p.Frequency)}
	}
	return list, err
}

func (v *indexView) completions(ctx context.Context, field, prefix string) ([]store.Entry, error) {
	return v.reader.WithPrefix(ctx, field, prefix)
}

func (v *indexView) corrections(ctx context.Context, field, word string, edits int, prefix string) ([]store.Entry, error) {
	return v.reader.WithinEdits(ctx, field, word, edits, prefix)
}
