package embedding

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index/model"
)

// batchPerWorker sets how often vectors are saved and progress is told.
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

// SyncWith is Sync with a number of workers and word of its progress. What it
// has made when ctx ends is kept.
func (s *Embeddings) SyncWith(ctx context.Context, items []*model.Item, workers int, report func(Progress)) error {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	tasks := s.adopt(items)
	for done := 0; ; {
		report(Progress{Done: done, Total: len(tasks), Described: done == len(tasks) || tasks[done].part != Listing})
		if done == len(tasks) {
			return nil
		}
		batch := tasks[done:min(len(tasks), done+batchPerWorker*workers)]
		if err := s.make(ctx, batch, workers); err != nil {
			return err
		}
		done += len(batch)
	}
}

// adopt makes the items the space's own, with the vectors that memory or the
// file has for them. It returns those still to make, descriptions first.
func (s *Embeddings) adopt(items []*model.Item) []task {
	// Only a sync writes items and held, so it may read them without the lock.
	byItem, held := make(map[*model.Item]keys, len(items)), make(map[key]Vector, len(s.held))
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
			if _, seen := held[k]; seen || k == (key{}) {
				continue
			}
			if held[k] = s.held[k]; held[k] == nil {
				tasks = append(tasks, task{item, part, k})
			}
		}
	}
	if len(tasks) > 0 {
		s.file.fill(held)
	}
	s.mu.Lock()
	s.items, s.held = byItem, held
	s.mu.Unlock()
	return slices.DeleteFunc(tasks, func(t task) bool { return held[t.key] != nil })
}

func (s *Embeddings) make(ctx context.Context, batch []task, workers int) error {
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
			if Cosine(vector, vector) == 0 { // it must not reach the cache
				return fmt.Errorf("the model is damaged: it gave no vector for %s", t.item.Path)
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.held[t.key], made[t.key] = vector, vector
			return nil
		})
	}
	err := group.Wait()
	s.file.add(made)
	return err
}
