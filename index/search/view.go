package search

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/search/store"
)

// indexView is a read-only state of the index, as it was after one Stage.
type indexView struct {
	documentCollection
	reader *store.Reader
	// numbers holds the number of each item's document by its id. It also holds the documents of body postings that no item needs
	// any more, so that the next Sync deletes them.
	numbers map[string]int
	bodies  map[string]bodiesInView // by the id of their document
}

// bodiesInView links body postings to the documents of a view.
type bodiesInView struct {
	*bodyPostings
	// numbers holds the number of each of the contents, or -1 if it has been deleted.
	numbers []int32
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
	v := &indexView{reader: reader, numbers: make(map[string]int, len(stored)), bodies: map[string]bodiesInView{}}
	if len(stored) > 0 {
		v.documents = make([]indexedDocument, 0, stored[len(stored)-1].Number+1)
	}
	var withPostings []store.Document
	for _, d := range stored {
		if strings.HasPrefix(d.ID, bodyPostingsPrefix) {
			withPostings = append(withPostings, d)
			continue
		}
		stats, err := previous.loadDocumentStats(d)
		if err != nil {
			return nil, err
		}
		v.numbers[d.ID] = d.Number
		v.addDocument(d.Number, indexedDocument{items: itemsByHash[d.ID], documentStats: stats})
	}
	for _, d := range withPostings {
		postings, err := previous.loadBodyPostings(d)
		if err != nil {
			return nil, err
		}
		v.addBodyPostings(d, postings)
	}
	return v, nil
}

func (v *indexView) addBodyPostings(d store.Document, postings *bodyPostings) {
	bodies, needed := bodiesInView{postings, make([]int32, len(postings.contents))}, false
	for at, hash := range postings.contents {
		bodies.numbers[at] = -1
		if number, present := v.numbers[documentID(hash)]; present {
			bodies.numbers[at], needed = int32(number), true
		}
	}
	if needed {
		v.bodies[d.ID] = bodies
	} else {
		v.numbers[d.ID] = d.Number
	}
}

// loadBodyPostings reads body postings from the store, unless v has them. v may be nil.
func (v *indexView) loadBodyPostings(d store.Document) (*bodyPostings, error) {
	if v != nil && v.bodies[d.ID].bodyPostings != nil {
		return v.bodies[d.ID].bodyPostings, nil
	}
	payload, err := d.Payload()
	if err != nil {
		return nil, err
	}
	return decodeBodyPostings(payload)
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
	// Collecting the counts by document puts them in order, and joins a text that was deleted and has come back in another batch.
	buffer := countBuffers.Get().(*[]countsPerZone)
	defer countBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(v.documents))[:len(v.documents)]
	counts, found := *buffer, 0
	for _, p := range stored {
		// The lower counts belong to documents of body postings, which only put the stem into the dictionary.
		if p.Frequency > bodyZonesMask {
			counts[p.Document] = countsPerZone(p.Frequency)
			found++
		}
	}
	hash := xxhash.Sum64String(stem)
	for _, bodies := range v.bodies {
		found += bodies.fillCounts(counts, hash, bodies.numbers)
	}
	list := make([]posting, 0, found)
	for number := 0; number < len(counts) && len(list) < found; number++ {
		if tf := counts[number]; tf != 0 {
			list, counts[number] = append(list, posting{int32(number), tf}), 0
		}
	}
	return list, err
}

// countBuffers holds slices of zeros.
var countBuffers = sync.Pool{New: func() any { return new([]countsPerZone) }}

func (v *indexView) completions(ctx context.Context, field, prefix string) ([]store.Entry, error) {
	found, err := v.reader.WithPrefix(ctx, field, prefix)
	return v.countDocuments(ctx, field, found, err)
}

func (v *indexView) corrections(ctx context.Context, field, word string, edits int, prefix string) ([]store.Entry, error) {
	found, err := v.reader.WithinEdits(ctx, field, word, edits, prefix)
	return v.countDocuments(ctx, field, found, err)
}

// countDocuments corrects the counts that Bleve gives for stems, since it knows nothing of body postings.
func (v *indexView) countDocuments(ctx context.Context, field string, entries []store.Entry, err error) ([]store.Entry, error) {
	for at := 0; at < len(entries) && field == stemField && err == nil; at++ {
		var list []posting
		list, err = v.postings(ctx, entries[at].Term)
		entries[at].Documents = len(list)
	}
	return slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Documents == 0 }), err
}
