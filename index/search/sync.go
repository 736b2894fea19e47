package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search/store"
)

const (
	// Each batch becomes one segment. batchMemory and maxWriters limit the memory that indexing needs.
	batchMemory = 11 << 20
	maxWriters  = 4
)

type hashedContent struct {
	searchableText
	// hash is the hash of the text, and id is the document's id in the store.
	hash uint64
	id   string
}

// Sync makes searches find exactly the given items. It is Stage followed by Commit.
func (x *Index) Sync(ctx context.Context, items []*model.Item, progress func(done, total int)) error {
	if err := x.Stage(ctx, items, progress); err != nil {
		return err
	}
	return x.Commit()
}

// Commit lets searches see the items of the last Stage that succeeded.
func (x *Index) Commit() error {
	x.writing.Lock()
	defer x.writing.Unlock()
	if x.staged == nil {
		return nil
	}
	next := x.staged
	x.staged = nil
	return x.replaceCurrentView(next)
}

// Stage makes the index hold exactly the given items, and indexes only the texts that are new. Searches see the earlier
// items until Commit. progress, which may be nil, is told how many new texts are done, and is never called concurrently.
func (x *Index) Stage(ctx context.Context, items []*model.Item, progress func(done, total int)) error {
	x.writing.Lock()
	defer x.writing.Unlock()
	if x.store == nil {
		return errClosed
	}
	if changed := x.rehashChangedItems(items); !changed && x.stored != nil {
		return nil
	}
	err := x.syncStoreWithItems(ctx, items, progress)
	// The cache may be deleted or the disk may fill up at any time. Search then goes on with a temporary index, or with one in memory.
	for _, open := range []func() (*store.Store, error){store.OpenPrivate, store.OpenInMemory} {
		if err == nil || ctx.Err() != nil {
			break
		}
		var fallback *store.Store
		if fallback, err = open(); err == nil {
			_ = x.store.Close()
			x.store = fallback
			err = x.syncStoreWithItems(ctx, items, progress)
		}
	}
	return err
}

// rehashChangedItems brings x.contents up to date. It hashes only the items whose text has changed.
func (x *Index) rehashChangedItems(items []*model.Item) (changed bool) {
	for _, it := range items {
		now, known := searchableTextOf(it), x.contents[it.ID]
		if known != nil && known.equal(now) {
			// Keep the new, equal strings, so that the strings from the previous scan of the repository can be garbage collected.
			known.searchableText = now
			continue
		}
		hash := now.hash()
		x.contents[it.ID], changed = &hashedContent{now, hash, documentID(hash)}, true
	}
	if !changed && len(x.contents) == len(items) {
		return false
	}
	if len(x.contents) != len(items) {
		present := make(map[string]bool, len(items))
		for _, it := range items {
			present[it.ID] = true
		}
		maps.DeleteFunc(x.contents, func(id string, _ *hashedContent) bool { return !present[id] })
	}
	return true
}

// syncStoreWithItems writes the difference between the items and the store, and stages the result.
func (x *Index) syncStoreWithItems(ctx context.Context, items []*model.Item, progress func(done, total int)) (err error) {
	stored := x.stored
	x.stored = nil
	if stored == nil {
		if stored, err = storedHashes(x.store); err != nil {
			return err
		}
	}
	itemsByHash := make(map[string][]string, len(items))
	var missing []hashedContent
	for _, it := range items {
		c := x.contents[it.ID]
		ids := append(itemsByHash[c.id], it.ID)
		itemsByHash[c.id] = ids
		if _, ok := stored[c.id]; !ok && len(ids) == 1 {
			missing = append(missing, *c)
		}
	}
	var stale []string
	for hash := range stored {
		if itemsByHash[hash] == nil {
			stale = append(stale, hash)
		}
	}
	if err := x.writeChanges(ctx, missing, stale, progress); err != nil {
		return err
	}
	next, err := newView(x.store, itemsByHash, x.view)
	if err != nil {
		return err
	}
	uncommitted := x.staged
	x.stored, x.staged = next.numbers, next
	return uncommitted.close()
}

func storedHashes(s *store.Store) (map[string]int, error) {
	reader, err := s.Reader()
	if err != nil {
		return nil, err
	}
	documents, err := reader.Documents()
	numbers := make(map[string]int, len(documents))
	for _, d := range documents {
		if !strings.HasPrefix(d.ID, bodyPostingsPrefix) {
			numbers[d.ID] = d.Number
		}
	}
	return numbers, errors.Join(err, reader.Close())
}

// writeChanges adds the missing documents and deletes the stale ones. The deletions go into the first batch,
// so that an edit needs only one write to disk.
func (x *Index) writeChanges(ctx context.Context, missing []hashedContent, stale []string, progress func(done, total int)) error {
	queue := &changeQueue{missing: missing, stale: stale}
	group, ctx := errgroup.WithContext(ctx)
	var reporting sync.Mutex
	done := 0
	for range min(runtime.GOMAXPROCS(0), maxWriters) {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("skillatlas failed on a document: %v", cause)
				}
			}()
			for {
				batch, added, err := queue.nextBatch(ctx)
				if batch == nil {
					return err
				}
				if err := x.store.Apply(batch); err != nil {
					return err
				}
				if progress != nil && added > 0 {
					reporting.Lock()
					done += added
					progress(done, len(missing))
					reporting.Unlock()
				}
			}
		})
	}
	return group.Wait()
}

// changeQueue holds the changes that are not yet in a batch.
type changeQueue struct {
	mu      sync.Mutex
	missing []hashedContent
	stale   []string
}

// documentsPerTurn is how many documents a writer takes at a time. Neighbouring documents share the most terms.
const documentsPerTurn = 32

// takeChanges returns some missing documents, and the stale ones if no writer has taken them yet.
func (q *changeQueue) takeChanges() (missing []hashedContent, stale []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	missing, stale = q.missing[:min(len(q.missing), documentsPerTurn)], q.stale
	q.missing, q.stale = q.missing[len(missing):], nil
	return missing, stale
}

// nextBatch returns nil if no change is left.
func (q *changeQueue) nextBatch(ctx context.Context) (batch *store.Batch, added int, err error) {
	writer, changes := newDocumentWriter(), 0
	for writer.batch.Memory()+writer.bodyMemory < batchMemory && ctx.Err() == nil {
		missing, stale := q.takeChanges()
		for _, c := range missing {
			writer.addDocument(c)
		}
		for _, id := range stale {
			writer.batch.Delete(id)
		}
		if added, changes = added+len(missing), changes+len(missing)+len(stale); len(missing) == 0 {
			break
		}
	}
	if changes == 0 || ctx.Err() != nil {
		return nil, 0, ctx.Err()
	}
	if batch, err = writer.finishBatch(); err != nil {
		return nil, 0, err
	}
	return batch, added, nil
}
