package search

import (
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search/store"
)

// Scan ranks items by their names and descriptions alone, without an index and without correcting
// typos. It is used instead of Search while the index is being built.
func Scan(items []*model.Item, q Query) Result {
	wanted := map[string]bool{}
	want := func(stems []string) {
		for _, stem := range stems {
			wanted[stem] = true
		}
	}
	want(q.wholeNameTerms())
	for _, t := range q.terms {
		for _, r := range t.variants {
			want(r.stems)
		}
	}
	for _, p := range slices.Concat(q.required, q.excluded) {
		want(p.stems)
	}
	begins := func(word string) bool {
		return slices.ContainsFunc(q.terms, func(t queryTerm) bool { return t.unfinished && strings.HasPrefix(word, t.word) })
	}

	var all documentCollection
	found := inMemoryPostings{stems: map[string][]posting{}, words: map[string]int{}}
	byID := make(map[string]*model.Item, len(items))
	for number, it := range items {
		c := searchableTextOf(it)
		c.body, c.files = "", nil
		stats := tokenizeDocument(c, func(where textZone, word, stem string, _ uint64) {
			if begins(word) {
				found.words[word]++
			} else if !wanted[stem] {
				return
			}
			found.countOccurrence(stem, int32(number), where)
		})
		all.addDocument(number, indexedDocument{items: []string{it.ID}, documentStats: stats})
		byID[it.ID] = it
	}
	// The error is ignored, since the background context is never cancelled and postings held in memory cannot fail to load.
	result, _ := rankDocuments(context.Background(), found, &all, q, func(id string) *model.Item { return byID[id] })
	return result
}

// inMemoryPostings holds the postings that Scan collected for the terms of one query.
type inMemoryPostings struct {
	stems map[string][]posting
	words map[string]int
}

func (s inMemoryPostings) countOccurrence(stem string, document int32, where textZone) {
	list := s.stems[stem]
	if len(list) == 0 || list[len(list)-1].document != document {
		list = append(list, posting{document: document})
		s.stems[stem] = list
	}
	last := &list[len(list)-1]
	last.tf = last.tf.incrementZone(where)
}

func (s inMemoryPostings) postings(_ context.Context, stem string) ([]posting, error) {
	return s.stems[stem], nil
}

func (s inMemoryPostings) completions(_ context.Context, _, prefix string) (found []store.Entry, _ error) {
	for word, count := range s.words {
		if strings.HasPrefix(word, prefix) {
			found = append(found, store.Entry{Term: word, Documents: count})
		}
	}
	return found, nil
}

func (inMemoryPostings) corrections(context.Context, string, string, int, string) ([]store.Entry, error) {
	return nil, nil
}
