// Package search ranks items for a query with BM25F, and optionally with embeddings. Package store keeps the postings and the
// dictionary. The ranking counts only the documents that exist now, so it does not depend on the history of the index.
package search

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search/store"
)

var errClosed = errors.New("the search index is closed")

// Index is a full-text index of items. It is safe for concurrent use.
type Index struct {
	// writing keeps Stage, Commit and Close from running at the same time, and guards the four fields below.
	writing  sync.Mutex
	store    *store.Store
	contents map[string]*hashedContent // by item id
	// stored maps the hash of each document in the store to its number. It is nil before the first Stage
	// and after a failed one, and the hashes are then read from the store.
	stored map[string]int
	// staged is the view that waits for Commit, or nil.
	staged *indexView

	reading sync.RWMutex
	view    *indexView
}

// Open opens the index that is cached in dir. It finds nothing until the first Commit. If dir is "",
// locked or not writable, a temporary index is used instead.
func Open(dir string) (*Index, error) {
	if dir != "" {
		if cached, err := store.OpenCached(dir, format); err == nil {
			return newIndex(cached), nil
		}
	}
	private, err := store.OpenPrivate()
	if err != nil {
		return nil, fmt.Errorf("open the search index: %w", err)
	}
	return newIndex(private), nil
}

func newIndex(s *store.Store) *Index { return &Index{store: s, contents: map[string]*hashedContent{}} }

// Close releases the index. Only a closed index is reused by the next Open.
func (x *Index) Close() error {
	x.writing.Lock()
	defer x.writing.Unlock()
	if x.store == nil {
		return nil
	}
	err := errors.Join(x.staged.close(), x.replaceCurrentView(nil), x.store.Close())
	x.store, x.staged = nil, nil
	return err
}

// Search returns the items that match a query well enough to be listed, the best first. It leaves out the items for
// which lookup returns nil, and does not apply the query's filters.
func (x *Index) Search(ctx context.Context, q Query, lookup func(id string) *model.Item) (Result, error) {
	x.reading.RLock()
	defer x.reading.RUnlock()
	if x.view == nil {
		return Result{}, nil
	}
	return rankDocuments(ctx, x.view, &x.view.documentCollection, q, lookup)
}

func (x *Index) replaceCurrentView(next *indexView) error {
	x.reading.Lock()
	previous := x.view
	x.view = next
	x.reading.Unlock()
	return previous.close()
}
