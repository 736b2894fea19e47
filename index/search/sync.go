package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search/store"
)

const (
	// Each batch has about batchBytes of text and becomes one segment. Together with maxWriters, this
	// limits the memory that indexing needs.
	batchBytes = 2 << 20
	maxWriters = 4
)

type hashedContent struct {
	content
	// hash is the id of its document.
	hash string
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
	if changed := x.rehash(items); !changed && x.stored != nil {
		return nil
	}
	err := x.update(ctx, items, progress)
	// The cache may be deleted or the disk may fill up at any time. Search then goes on with a temporary index, or with one in memory.
	for _, open := range []func() (*store.Store, error){store.OpenPrivate, store.OpenInMemory} {
		if err == nil || ctx.Err() != nil {
			break
		}
		var fallback *store.Store
		if fallback, err = open(); err == nil {
			_ = x.store.Close()
			x.store = fallback
			err = x.update(ctx, items, progress)
		}
	}
	return err
}

// rehash brings x.contents up to date. It hashes only the items whose text has changed.
func (x *Index) rehash(items []*model.Item) (changed bool) {
	for _, it := range items {
		now, known := contentOf(it), x.contents[it.ID]
		if known != nil && known.equal(now) {
			// Keep the new strings, so that those of the earlier reading can be freed.
			known.content = now
			continue
		}
		x.contents[it.ID], changed = &hashedContent{now, now.hash()}, true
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

// update writes the difference between the items and the store, and publishes the result.
func (x *Index) update(ctx context.Context, items []*model.Item, progress func(done, total int)) (err error) {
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
		ids := append(itemsByHash[c.hash], it.ID)
		itemsByHash[c.hash] = ids
		if _, ok := stored[c.hash]; !ok && len(ids) == 1 {
			missing = append(missing, *c)
		}
	}
	var stale []string
	for hash := range stored {
		if itemsByHash[hash] == nil {
			stale = append(stale, hash)
		}
	}
	if err := x.write(ctx, missing, stale, progress); err != nil {
		return err
	}
	next, err := newView(x.store, itemsByHash, x.view)
	if err != nil {
		return err
	}
	x.stored = next.numbers
	return x.publish(next)
}

func storedHashes(s *store.Store) (map[string]int, error) {
	reader, err := s.Reader()
	if err != nil {
		return nil, err
	}
	documents, err := reader.Documents()
	numbers := make(map[string]int, len(documents))
	for _, d := range documents {
		numbers[d.ID] = d.Number
	}
	return numbers, errors.Join(err, reader.Close())
}

// write adds the missing documents and deletes the stale ones. The deletions go into the first batch,
// so that an edit needs only one write to disk.
func (x *Index) write(ctx context.Context, missing []hashedContent, stale []string, progress func(done, total int)) error {
	parts := batches(missing)
	if len(parts) == 0 && len(stale) > 0 {
		parts = append(parts, nil)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxWriters))
	var reporting sync.Mutex
	done := 0
	for _, part := range parts {
		deleted := stale
		stale = nil
		group.Go(func() error {
			if err := x.writeBatch(ctx, part, deleted); err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			done += len(part)
			if progress != nil && len(part) > 0 {
				progress(done, len(missing))
			}
			return nil
		})
	}
	return group.Wait()
}

func (x *Index) writeBatch(ctx context.Context, added []hashedContent, deleted []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("skillatlas failed on a document: %v", cause)
		}
	}()
	writer := newDocumentWriter()
	for _, c := range added {
		if err := ctx.Err(); err != nil {
			return err
		}
		writer.add(c)
	}
	for _, hash := range deleted {
		writer.batch.Delete(hash)
	}
	return x.store.Apply(writer.batch)
}

func batches(contents []hashedContent) (parts [][]hashedContent) {
	start, bytes := 0, 0
	for at, c := range contents {
		bytes += c.size()
		if bytes >= batchBytes || at == len(contents)-1 {
			parts = append(parts, contents[start:at+1])
			start, bytes = at+1, 0
		}
	}
	return parts
}
