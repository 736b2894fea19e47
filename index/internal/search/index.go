// Package search ranks items for a query. Bleve keeps the postings and the
// dictionary; the ranking is BM25F over true totals, so that it depends on the
// items alone and not on how they came to be indexed.
package search

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	bleveindex "github.com/blevesearch/bleve_index_api"
	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// batchBytes of text make one segment. With maxWriters it bounds the
	// memory of a build.
	batchBytes = 2 << 20
	maxWriters = 4
)

var errClosed = errors.New("the search index is closed")

// Index is a full-text index of items. It is safe for concurrent use.
type Index struct {
	// writing orders Sync and Close, and guards the three fields below.
	writing sync.Mutex
	store   *store
	hashed  map[string]hashedContent // by item id
	// stored has the ids of the store's documents for keys. It is nil where they are not known.
	stored map[string][]string

	reading sync.RWMutex
	view    *view
}

type hashedContent struct {
	content
	// hash is the id of its document.
	hash string
}

// Open opens the index that is cached in dir. It finds nothing until the first
// Sync. Where dir is empty, locked or unwritable, the index is a private one.
func Open(dir string) (*Index, error) {
	if dir != "" {
		if cached, err := openCached(dir); err == nil {
			return &Index{store: cached}, nil
		}
	}
	private, err := openPrivate()
	if err != nil {
		return nil, fmt.Errorf("open the search index: %w", err)
	}
	return &Index{store: private}, nil
}

// Close releases the index. Only a closed index is reused by the next Open.
func (x *Index) Close() error {
	x.writing.Lock()
	defer x.writing.Unlock()
	if x.store == nil {
		return nil
	}
	err := errors.Join(x.publish(nil), x.store.close())
	x.store = nil
	return err
}

// Search returns the matches worth listing, best first. It leaves out the
// items for which lookup gives nil, and does not apply the query's filters.
func (x *Index) Search(ctx context.Context, q Query, lookup func(id string) *model.Item) ([]Hit, error) {
	x.reading.RLock()
	defer x.reading.RUnlock()
	if x.view == nil {
		return nil, nil
	}
	return rank(ctx, x.view, &x.view.collection, q, lookup)
}

// Sync makes the index hold exactly these items, and indexes only content that
// is new to it. Searches see the earlier items until it has succeeded.
// progress may be nil; it counts distinct new contents, one call at a time.
func (x *Index) Sync(ctx context.Context, items []*model.Item, progress func(done, total int)) error {
	x.writing.Lock()
	defer x.writing.Unlock()
	if x.store == nil {
		return errClosed
	}
	x.rehash(items)
	err := x.update(ctx, items, progress)
	// The cache can be deleted, and a disk can fill up, at any time.
	for _, open := range []func() (*store, error){openPrivate, openInMemory} {
		if err == nil || ctx.Err() != nil {
			break
		}
		var spare *store
		if spare, err = open(); err == nil {
			_ = x.store.close()
			x.store = spare
			err = x.update(ctx, items, progress)
		}
	}
	return err
}

func (x *Index) rehash(items []*model.Item) {
	hashed := make(map[string]hashedContent, len(items))
	for _, it := range items {
		now := hashedContent{content: contentOf(it)}
		if before, ok := x.hashed[it.ID]; ok && before.equal(now.content) {
			now.hash = before.hash
		} else {
			now.hash = now.content.hash()
		}
		hashed[it.ID] = now
	}
	x.hashed = hashed
}

func (x *Index) update(ctx context.Context, items []*model.Item, progress func(done, total int)) error {
	holders := make(map[string][]string, len(items))
	for _, it := range items {
		hash := x.hashed[it.ID].hash
		holders[hash] = append(holders[hash], it.ID)
	}
	stored := x.stored
	x.stored = nil
	if stored == nil {
		var err error
		if stored, err = storedIDs(x.store); err != nil {
			return err
		}
	}
	var missing []hashedContent
	for _, it := range items {
		c := x.hashed[it.ID]
		if _, ok := stored[c.hash]; !ok {
			stored[c.hash] = nil
			missing = append(missing, c)
		}
	}
	if err := x.write(ctx, missing, progress); err != nil {
		return err
	}
	stale := bleveindex.NewBatch()
	for hash := range stored {
		if holders[hash] == nil {
			stale.Delete(hash)
		}
	}
	if len(stale.IndexOps) > 0 {
		if err := x.store.Batch(stale); err != nil {
			return err
		}
	}
	next, err := newView(x.store, holders, x.view)
	if err != nil {
		return err
	}
	x.stored = holders
	return x.publish(next)
}

func (x *Index) write(ctx context.Context, contents []hashedContent, progress func(done, total int)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxWriters))
	var reporting sync.Mutex
	done := 0
	for _, part := range batches(contents) {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("skillatlas failed on a document: %v", cause)
				}
			}()
			batch, analyzer := bleveindex.NewBatch(), newAnalyzer()
			for _, c := range part {
				if err := ctx.Err(); err != nil {
					return err
				}
				batch.Update(analyzer.document(c))
			}
			if err := x.store.Batch(batch); err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			if done += len(part); progress != nil {
				progress(done, len(contents))
			}
			return nil
		})
	}
	return group.Wait()
}

func batches(contents []hashedContent) (parts [][]hashedContent) {
	start, bytes := 0, 0
	for at, c := range contents {
		if bytes += c.size(); bytes >= batchBytes || at == len(contents)-1 {
			parts = append(parts, contents[start:at+1])
			start, bytes = at+1, 0
		}
	}
	return parts
}

func (x *Index) publish(next *view) error {
	x.reading.Lock()
	previous := x.view
	x.view = next
	x.reading.Unlock()
	if previous == nil {
		return nil
	}
	return previous.reader.Close()
}
