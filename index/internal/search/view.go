package search

import (
	"context"
	"errors"

	bleveindex "github.com/blevesearch/bleve_index_api"
)

// view is the index as one Sync left it.
type view struct {
	collection
	reader  reader
	numbers map[string]int // by document id
}

type reader interface {
	bleveindex.IndexReader
	bleveindex.IndexReaderFuzzy
}

// newView ties each document to the items that hold its content. previous,
// which may be nil, spares reading the profiles that it has.
func newView(s *store, holders map[string][]string, previous *view) (*view, error) {
	opened, err := s.Reader()
	if err != nil {
		return nil, err
	}
	v := &view{reader: opened.(reader), numbers: make(map[string]int, len(holders))}
	v.documents = make([]entry, 0, len(holders))
	err = eachDocument(opened, func(number int, id string) (err error) {
		p, known := previous.profileOf(id)
		if !known {
			p, err = readProfile(opened, id)
		}
		v.numbers[id] = number
		v.add(number, entry{items: holders[id], profile: p})
		return err
	})
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return v, nil
}

func (v *view) profileOf(id string) (p profile, known bool) {
	if v == nil {
		return p, false
	}
	number, known := v.numbers[id]
	if !known {
		return p, false
	}
	return v.documents[number].profile, true
}

func readProfile(r bleveindex.IndexReader, id string) (p profile, err error) {
	stored, err := r.Document(id)
	if err != nil {
		return p, err
	}
	stored.VisitFields(func(field bleveindex.Field) {
		if field.Name() == profileField {
			p = decodeProfile(field.Value())
		}
	})
	return p, nil
}

func storedIDs(s *store) (map[string][]string, error) {
	opened, err := s.Reader()
	if err != nil {
		return nil, err
	}
	ids := map[string][]string{}
	err = eachDocument(opened, func(_ int, id string) error {
		ids[id] = nil
		return nil
	})
	return ids, errors.Join(err, opened.Close())
}

func eachDocument(r bleveindex.IndexReader, visit func(number int, id string) error) error {
	all, err := r.DocIDReaderAll()
	if err != nil {
		return err
	}
	for {
		internal, err := all.Next()
		if internal == nil || err != nil {
			return errors.Join(err, all.Close())
		}
		id, err := r.ExternalID(internal)
		if err == nil {
			err = visit(int(internal.Value()), id)
		}
		if err != nil {
			return errors.Join(err, all.Close())
		}
	}
}

func (v *view) postings(ctx context.Context, stem string) ([]posting, error) {
	matches, err := v.reader.TermFieldReader(ctx, []byte(stem), stemField, true, false, false)
	if err != nil {
		return nil, err
	}
	list := make([]posting, 0, matches.Count())
	var reused bleveindex.TermFieldDoc
	for {
		match, err := matches.Next(reused.Reset())
		if match == nil || err != nil {
			return list, errors.Join(err, matches.Close())
		}
		list = append(list, posting{document: int32(match.ID.Value()), counts: counts(match.Freq)})
	}
}

func (v *view) completions(ctx context.Context, field, prefix string) ([]candidate, error) {
	dictionary, err := v.reader.FieldDictPrefix(field, []byte(prefix))
	if err != nil {
		return nil, err
	}
	return v.candidates(ctx, field, dictionary)
}

func (v *view) corrections(ctx context.Context, field, word string, edits int, prefix string) ([]candidate, error) {
	dictionary, err := v.reader.FieldDictFuzzy(field, word, edits, prefix)
	if err != nil {
		return nil, err
	}
	return v.candidates(ctx, field, dictionary)
}

// candidates counts each term anew, as the dictionary remembers deleted documents.
func (v *view) candidates(ctx context.Context, field string, dictionary bleveindex.FieldDict) ([]candidate, error) {
	var found []candidate
	for {
		next, err := dictionary.Next()
		if next == nil || err != nil {
			return found, errors.Join(err, dictionary.Close())
		}
		matches, err := v.reader.TermFieldReader(ctx, []byte(next.Term), field, false, false, false)
		if err != nil {
			return nil, errors.Join(err, dictionary.Close())
		}
		if count := matches.Count(); count > 0 {
			found = append(found, candidate{term: next.Term, documents: int(count)})
		}
		if err := matches.Close(); err != nil {
			return nil, errors.Join(err, dictionary.Close())
		}
	}
}
