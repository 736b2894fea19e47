package index

import (
	"context"
	"errors"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/model"
)

// Live holds the newest snapshot of some sources, and its search index.
type Live struct {
	index   *search.Index
	stop    context.CancelFunc
	stopped chan struct{}

	mu         sync.Mutex
	snapshot   *Snapshot
	progress   model.Progress
	searchable bool
	changed    chan struct{}
}

// Start checks the sources and returns at once; reading goes on behind it,
// until ctx ends or Close is called.
func Start(ctx context.Context, options Options) (*Live, error) {
	sources, err := newRoster(options)
	if err != nil {
		return nil, err
	}
	index, err := search.Open(indexDir(options))
	if err != nil {
		return nil, err
	}
	l := &Live{
		index: index, stopped: make(chan struct{}),
		snapshot: newSnapshot(nil, nil), progress: model.Progress{Total: len(sources.origins())}, changed: make(chan struct{}),
	}
	ctx, l.stop = context.WithCancel(ctx)
	go func() {
		defer close(l.stopped)
		newPublisher(l, options).run(ctx, sources)
	}()
	return l, nil
}

func (l *Live) update(change func(*model.Progress)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.progress)
	close(l.changed)
	l.changed = make(chan struct{})
}

// State returns the newest snapshot, which is empty until the sources are read,
// the progress that goes with it, and a channel that closes at the next change.
func (l *Live) State() (*Snapshot, model.Progress, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snapshot, l.progress, l.changed
}

// Wait returns the snapshot once search covers every source that could be read.
func (l *Live) Wait(ctx context.Context) (*Snapshot, error) {
	for {
		snapshot, progress, changed := l.State()
		switch {
		case progress.Ready:
			return snapshot, nil
		case progress.Notice != "":
			return nil, errors.New(progress.Notice)
		}
		select {
		case <-changed:
		case <-l.stopped:
			return nil, context.Canceled
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Search answers a query over one of this Live's snapshots. Until the index is
// built it does as Snapshot.Search does.
func (l *Live) Search(ctx context.Context, snapshot *Snapshot, query model.Query) (model.Results, error) {
	l.mu.Lock()
	searchable := l.searchable
	l.mu.Unlock()
	if !searchable {
		return snapshot.Search(query)
	}
	return snapshot.search(query, func(q search.Query) ([]search.Hit, error) { return l.index.Search(ctx, q, snapshot.Item) })
}

// Close stops the work and releases the index, which the next Start can then reuse.
func (l *Live) Close() error {
	l.stop()
	<-l.stopped
	return l.index.Close()
}
