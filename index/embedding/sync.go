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

// Progress counts the vectors that a sync has to make.
type Progress struct {
	Done, Total int
	// Described is true once every item has its Listing vector.
	Described bool
}

// task is one vector to make.
type task struct {
	item *model.Item
	part int
	key  key
}

// Sync makes the vectors of the items, on every core, and drops all others.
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

// replaceItems replaces the set of items, and takes their vectors from memory or from the file where it
// can. It returns the vectors that remain to be computed, with those of listings first.
func (s *Embeddings) replaceItems(items []*model.Item) []task {
	// Only a sync writes items and itemVectors, and one runs at a time, so they can be read here without the lock.
	byItem, itemVectors := make(map[*model.Item]keys, len(items)), make(map[key]Vector, len(s.itemVectors))
	for _, item := range items {
		all, known := s.items[item]
		if !known {
			all = keysOf(item)
		}
		byItem[item] = all
	}
	var tasks []task
	for part := range Parts {
		for _, item := range items {
			k := byItem[item][part]
			if _, seen := itemVectors[k]; seen || k == (key{}) {
				continue
			}
			itemVectors[k] = s.itemVectors[k]
			if itemVectors[k] == nil {
				tasks = append(tasks, task{item, part, k})
			}
		}
	}
	if len(tasks) > 0 {
		s.file.load(itemVectors)
	}
	s.mu.Lock()
	s.items, s.itemVectors = byItem, itemVectors
	s.mu.Unlock()
	return slices.DeleteFunc(tasks, func(t task) bool { return itemVectors[t.key] != nil })
}

func (s *Embeddings) encodeBatch(ctx context.Context, batch []task, workers int) error {
	made := map[key]Vector{}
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
	s.file.add(made)
	return err
}
