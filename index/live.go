package index

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/model"
)

// Live holds the newest snapshot of some sources, and its search index.
type Live struct {
	origins []origin
	index   *search.Index
	cache   *overlap.Cache
	stop    context.CancelFunc
	stopped chan struct{}

	mu       sync.Mutex
	snapshot *Snapshot
	progress model.Progress
	changed  chan struct{}
}

// Start checks the sources and returns at once; reading goes on behind it,
// until ctx ends or Close is called.
func Start(ctx context.Context, options Options) (*Live, error) {
	origins, err := options.origins()
	if err != nil {
		return nil, err
	}
	index, err := search.Open(indexDir(options.CacheDir, origins))
	if err != nil {
		return nil, err
	}
	l := &Live{
		origins: origins, index: index, cache: overlap.NewCache(), stopped: make(chan struct{}),
		snapshot: newSnapshot(nil, nil), progress: model.Progress{Total: len(origins)}, changed: make(chan struct{}),
	}
	ctx, l.stop = context.WithCancel(ctx)
	go func() {
		defer close(l.stopped)
		l.run(ctx)
	}()
	return l, nil
}

// indexDir gives each set of sources an index of its own.
func indexDir(cacheDir string, origins []origin) string {
	if cacheDir == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%v", origins))
	return filepath.Join(cacheDir, "search", hex.EncodeToString(sum[:8]))
}

func (l *Live) run(ctx context.Context) {
	repos := make([]*repo, len(l.origins))
	var home *repo
	read := func(i int) {
		if repos[i] != nil || ctx.Err() != nil {
			return
		}
		var err error
		if repos[i], err = l.origins[i].read(home); err != nil {
			repos[i] = l.origins[i].failed(err)
		}
		l.update(func(p *model.Progress) { p.Done++ })
	}
	if l.origins[0].configDir != "" {
		read(0)
		home = repos[0]
	}
	parallel.Each(len(repos), read)
	if ctx.Err() != nil {
		return
	}
	snapshot := newSnapshot(repos, l.cache)
	l.update(func(p *model.Progress) {
		l.snapshot, *p = snapshot, model.Progress{Read: true, Version: 1}
	})
	err := l.index.Sync(ctx, snapshot.Items, func(done, total int) {
		l.update(func(p *model.Progress) { p.Done, p.Total = done, total })
	})
	l.update(func(p *model.Progress) {
		if p.Ready = err == nil; err != nil {
			p.Notice = "The search index could not be built: " + err.Error()
		}
	})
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

// Wait returns the snapshot once search covers every source.
func (l *Live) Wait(ctx context.Context) (*Snapshot, error) {
	for {
		snapshot, progress, changed := l.State()
		switch {
		case progress.Ready:
			return snapshot, nil
		case progress.Notice != "":
			return nil, fmt.Errorf("%s", progress.Notice)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Search answers a query over one of this Live's snapshots. Until the index is
// built it does as Snapshot.Search does.
func (l *Live) Search(ctx context.Context, snapshot *Snapshot, query model.Query) (model.Results, error) {
	if _, progress, _ := l.State(); !progress.Ready {
		return snapshot.Search(query)
	}
	return snapshot.search(query, func(q search.Query) ([]search.Hit, error) { return l.index.Search(ctx, q, snapshot.Item) })
}

// Close stops the work and releases the index.
func (l *Live) Close() error {
	l.stop()
	<-l.stopped
	return l.index.Close()
}
