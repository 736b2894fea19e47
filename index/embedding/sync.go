package embedding

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index/model"
)

// batchPerWorker is how many vectors each worker computes before they are saved and progress is reported.
const batchPerWorker = 16

// Progress counts the embedding vectors that a call of Sync has computed and has to compute.
type Progress struct {
	Done, Total int
	// Described is true once the name and description of every item have been embedded.
	Described bool
}

// textToEmbed is one text whose embedding vector still has to be computed.
type textToEmbed struct {
	item *model.Item
	part int
	key  textHash
}

// Sync computes the embeddings of the given items on all processor cores, and forgets the embeddings of all other items.
func (s *Embeddings) Sync(ctx context.Context, items []*model.Item) error {
	return s.SyncWith(ctx, items, runtime.GOMAXPROCS(0), func(Progress) {})
}

// SyncWith is like Sync, with a given number of workers and a function that receives the progress. If
// ctx is cancelled, the vectors computed so far are kept.
func (s *Embeddings) SyncWith(ctx context.Context, items []*model.Item, workers int, report func(Progress)) error {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	tasks := s.replaceItems(items)
	for done := 0; ; {
		report(Progress{Done: done, Total: len(tasks), Described: done == len(tasks) || tasks[done].part != Listing})
		if done == len(tasks) {
			return nil
		}
		batch := tasks[done:min(len(tasks), done+batchPerWorker*workers)]
		if err := s.encodeBatch(ctx, batch, workers); err != nil {
			return err
		}
		done += len(batch)
	}
}

// replaceItems replaces the set of items, and reuses their vectors from memory or from the cache file where possible.
// It returns the texts that still have to be embedded, with descriptions before bodies.
func (s *Embeddings) replaceItems(items []*model.Item) []textToEmbed {
	// Only a sync writes items and itemVectors, and one runs at a time, so they can be read here without the lock.
	byItem, itemVectors := make(map[*model.Item]itemTextHashes, len(items)), make(map[textHash]Vector, len(s.itemVectors))
	for _, item := range items {
		all, known := s.items[item]
		if !known {
			all = hashItemTexts(item)
		}
		byItem[item] = all
	}
	var tasks []textToEmbed
	for part := range Parts {
		for _, item := range items {
			k := byItem[item][part]
			if _, seen := itemVectors[k]; seen || k == (textHash{}) {
				continue
			}
			itemVectors[k] = s.itemVectors[k]
			if itemVectors[k] == nil {
				tasks = append(tasks, textToEmbed{item, part, k})
			}
		}
	}
	if len(tasks) > 0 {
		s.file.loadVectors(itemVectors)
	}
	s.mu.Lock()
	s.items, s.itemVectors = byItem, itemVectors
	s.mu.Unlock()
	return slices.DeleteFunc(tasks, func(t textToEmbed) bool { return itemVectors[t.key] != nil })
}

func (s *Embeddings) encodeBatch(ctx context.Context, batch []textToEmbed, workers int) error {
	made := map[textHash]Vector{}
	var group errgroup.Group
	group.SetLimit(workers)
	for _, t := range batch {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("the model failed on %s: %v", t.item.Path, cause)
				}
			}()
			if ctx.Err() != nil {
				return ctx.Err()
			}
			vector := s.encoder.Encode(Texts(t.item)[t.part])
			if Cosine(vector, vector) == 0 { // A vector of zeros must not be cached.
				return fmt.Errorf("the model is damaged: it gave no vector for %s", t.item.Path)
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.itemVectors[t.key], made[t.key] = vector, vector
			return nil
		})
	}
	err := group.Wait()
	s.file.appendVectors(made)
	return err
}
