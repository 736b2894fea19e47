package index

import (
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/search"
)

// Finder holds the full-text index and the embeddings that a search uses. Only snapshots made by a Live have these indexes.
type Finder struct {
	// Words is the full-text index. It is nil until the index is built.
	Words *search.Index
	// Meaning holds the embeddings for semantic search. It is nil without an embedding model, and until every description
	// has been embedded.
	Meaning *embedding.Embeddings
	// State tells whether semantic search is available: MeaningOff, MeaningIndexing or MeaningReady.
	State string
}

// Finder returns the search indexes that are ready so far. A snapshot from Build has none.
func (s *Snapshot) Finder() Finder {
	if s.finder == nil {
		return Finder{State: MeaningOff}
	}
	return s.finder()
}

// WithFinder returns a copy of the snapshot that uses other search indexes.
func (s Snapshot) WithFinder(finder Finder) *Snapshot {
	s.finder = func() Finder { return finder }
	return &s
}

func (l *Live) currentSearchIndexes() Finder {
	l.mu.Lock()
	defer l.mu.Unlock()
	finder := Finder{Meaning: l.embeddings, State: l.progress.Meaning}
	if l.searchable {
		finder.Words = l.index
	}
	return finder
}
