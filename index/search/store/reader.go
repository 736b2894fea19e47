package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

// Reader sees the store as it was when the reader was opened. It is safe for concurrent use.
type Reader struct{ snapshot *scorch.IndexSnapshot }

// Reader opens a reader, which the caller must close.
func (s *Store) Reader() (*Reader, error) {
	opened, err := s.index.Reader()
	if err != nil {
		return nil, err
	}
	snapshot, ok := opened.(*scorch.IndexSnapshot)
	if !ok {
		return nil, errors.Join(fmt.Errorf("unexpected index reader %T", opened), opened.Close())
	}
	return &Reader{snapshot}, nil
}

// Close releases the reader.
func (r *Reader) Close() error { return r.snapshot.Close() }

// Document is a stored document. It is valid until its reader is closed.
type Document struct {
	ID string
	// Number identifies the document in the postings of the same reader. Deleted documents leave gaps in the numbers.
	Number int

	segment *scorch.SegmentSnapshot
	local   uint64
}

// Documents lists the documents in the order of their numbers. It walks the
// segments itself, because Bleve's look-up by id asks every segment in turn,
// which doubled the cost of reopening a large index (see BenchmarkWarmSync).
func (r *Reader) Documents() ([]Document, error) {
	count, err := r.snapshot.DocCount()
	if err != nil {
		return nil, err
	}
	documents, offset := make([]Document, 0, count), 0
	for _, segment := range r.snapshot.Segments() {
		for _, local := range segment.DocNumbersLive().ToArray() {
			id, err := segment.DocID(uint64(local))
			if err != nil {
				return nil, err
			}
			documents = append(documents, Document{string(id), offset + int(local), segment, uint64(local)})
		}
		offset += int(segment.FullSize())
	}
	return documents, nil
}

// Payload reads the bytes that were added with the document.
func (d Document) Payload() (payload []byte, err error) {
	err = d.segment.VisitDocument(d.local, func(field string, _ byte, value []byte, _ []uint64) bool {
		if field == payloadField {
			payload = bytes.Clone(value)
		}
		return true
	})
	return payload, err
}

// Posting says that a document holds a term.
type Posting struct {
	Document  int32
	Frequency uint32
}

// Postings lists the documents that hold a term, in the order of their numbers.
func (r *Reader) Postings(ctx context.Context, field, term string) ([]Posting, error) {
	matches, err := r.snapshot.TermFieldReader(ctx, []byte(term), field, true, false, false)
	if err != nil {
		return nil, err
	}
	list := make([]Posting, 0, matches.Count())
	var reused bleveindex.TermFieldDoc
	for {
		match, err := matches.Next(reused.Reset())
		if match == nil || err != nil {
			return list, errors.Join(err, matches.Close())
		}
		list = append(list, Posting{Document: int32(match.ID.Value()), Frequency: uint32(match.Freq)})
	}
}

// Entry is a term of the dictionary, with the number of documents that hold it.
type Entry struct {
	Term      string
	Documents int
}

// WithPrefix lists the terms that begin with prefix.
func (r *Reader) WithPrefix(ctx context.Context, field, prefix string) ([]Entry, error) {
	dictionary, err := r.snapshot.FieldDictPrefix(field, []byte(prefix))
	if err != nil {
		return nil, err
	}
	return r.listTermsWithCounts(ctx, field, dictionary)
}

// WithinEdits lists the terms that begin with prefix and are at most 1 or 2
// edits from word. Swapping two neighbouring letters is one edit.
func (r *Reader) WithinEdits(ctx context.Context, field, word string, edits int, prefix string) ([]Entry, error) {
	dictionary, err := r.snapshot.FieldDictFuzzy(field, word, edits, prefix)
	if err != nil {
		return nil, err
	}
	return r.listTermsWithCounts(ctx, field, dictionary)
}

// listTermsWithCounts lists the terms of a Bleve dictionary. It counts each term's documents again, because the dictionary's own
// counts include deleted documents.
func (r *Reader) listTermsWithCounts(ctx context.Context, field string, dictionary bleveindex.FieldDict) ([]Entry, error) {
	var found []Entry
	for {
		next, err := dictionary.Next()
		if next == nil || err != nil {
			return found, errors.Join(err, dictionary.Close())
		}
		matches, err := r.snapshot.TermFieldReader(ctx, []byte(next.Term), field, false, false, false)
		if err != nil {
			return nil, errors.Join(err, dictionary.Close())
		}
		if count := matches.Count(); count > 0 {
			found = append(found, Entry{Term: next.Term, Documents: int(count)})
		}
		if err := matches.Close(); err != nil {
			return nil, errors.Join(err, dictionary.Close())
		}
	}
}
