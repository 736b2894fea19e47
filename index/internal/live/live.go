// Package live keeps a snapshot and its search index fresh. A follower rereads
// each repository when it changes, and one publisher joins their readings.
package live

import (
	"context"
	"errors"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/meaning"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/internal/usage"
	"github.com/skillatlas/skillatlas/index/model"
)

// Live holds the newest snapshot of some sources, and its search index.
type Live struct {
	records *usage.Records
	index   *search.Index
	vectors *vectorMaker
	stop    context.CancelFunc
	stopped chan struct{}

	mu         sync.Mutex
	snapshot   *snapshot.Snapshot
	progress   model.Progress
	searchable bool
	// space is nil until every description has its vector.
	space   *meaning.Space
	changed chan struct{}
}

// Start checks the sources and returns at once; reading goes on behind it,
// until ctx ends or Close is called.
func Start(ctx context.Context, options reading.Options) (*Live, error) {
	sources, err := reading.NewRoster(options)
	if err != nil {
		return nil, err
	}
	named := &verdictFile{name: options.Verdicts}
	if named.refresh(); named.err != nil {
		return nil, named.err
	}
	records, err := usage.Load(ctx, options.Usage)
	if err != nil {
		return nil, err
	}
	index, err := search.Open(indexDir(options))
	if err != nil {
		return nil, err
	}
	l := &Live{
		index: index, records: records, stopped: make(chan struct{}),
		snapshot: snapshot.New(nil, nil), changed: make(chan struct{}),
		progress: model.Progress{Total: len(sources.Origins()), Meaning: model.MeaningOff, ModelDeclined: options.ModelDeclined},
	}
	l.vectors = &vectorMaker{live: l, options: options, work: make(chan vectorJob, 1)}
	ctx, l.stop = context.WithCancel(ctx)
	var making sync.WaitGroup
	if options.Model != "" {
		l.progress.Meaning = model.MeaningIndexing
		making.Go(func() { l.vectors.run(ctx) })
	}
	go func() {
		defer close(l.stopped)
		defer making.Wait()
		newPublisher(l, options, named).run(ctx, sources)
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
func (l *Live) State() (*snapshot.Snapshot, model.Progress, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snapshot, l.progress, l.changed
}

// Wait returns the snapshot once search covers every source that could be read.
func (l *Live) Wait(ctx context.Context) (*snapshot.Snapshot, error) {
	for {
		newest, progress, changed := l.State()
		switch {
		case progress.Ready:
			return newest, nil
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

// Close stops the work and releases the index, which the next Start can then reuse.
func (l *Live) Close() error {
	l.stop()
	<-l.stopped
	return errors.Join(l.index.Close(), l.vectors.close())
}

// Finder returns as much of the means of finding items as is ready.
func (l *Live) Finder() (finder ask.Finder) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.searchable {
		finder.Words = l.index
	}
	finder.Meaning = l.space
	return finder
}
