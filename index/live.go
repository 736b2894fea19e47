package index

import (
	"context"
	"errors"
	"sync"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/index/usage"
)

// Live holds the newest snapshot of a set of repositories and the search index for that snapshot, and updates both in the background.
type Live struct {
	records *usage.Records
	index   *search.Index
	vectors *backgroundEmbedder
	stop    context.CancelFunc
	stopped chan struct{}

	mu         sync.Mutex
	snapshot   *Snapshot
	progress   Progress
	searchable bool
	// embeddings is nil until every description has its vector.
	embeddings *embedding.Embeddings
	changed    chan struct{}
}

// Start checks that the sources exist and returns at once. Reading continues in the background until ctx ends or Close is called.
func Start(ctx context.Context, options Options) (*Live, error) {
	sources, err := reading.NewSourceList(options.toReadingOptions())
	if err != nil {
		return nil, err
	}
	named := &verdictFile{name: options.Verdicts}
	named.reloadIfModified()
	if named.err != nil {
		return nil, named.err
	}
	records, err := usage.Load(ctx, options.Usage)
	if err != nil {
		return nil, err
	}
	index, err := search.Open(searchIndexDir(options))
	if err != nil {
		return nil, err
	}
	l := &Live{
		index: index, records: records, stopped: make(chan struct{}),
		snapshot: newSnapshot(nil, nil), changed: make(chan struct{}),
		progress: Progress{Total: len(sources.Origins()), Meaning: MeaningOff, ModelDeclined: options.ModelDeclined},
	}
	l.snapshot.finder = l.currentSearchIndexes
	l.vectors = &backgroundEmbedder{live: l, options: options, work: make(chan embeddingJob, 1)}
	ctx, l.stop = context.WithCancel(ctx)
	var making sync.WaitGroup
	if options.Model != "" {
		l.progress.Meaning = MeaningIndexing
		making.Go(func() { l.vectors.processJobs(ctx) })
	}
	go func() {
		defer close(l.stopped)
		defer making.Wait()
		newPublisher(l, options, named).publishOnEveryChange(ctx, sources)
	}()
	return l, nil
}

// updateProgress changes the indexing progress under the lock, and wakes every goroutine that waits for a change.
func (l *Live) updateProgress(change func(*Progress)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.progress)
	close(l.changed)
	l.changed = make(chan struct{})
}

// State returns the newest snapshot, which is empty until the sources are read,
// the progress that goes with it, and a channel that closes at the next change.
func (l *Live) State() (*Snapshot, Progress, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snapshot, l.progress, l.changed
}

// Wait blocks until every readable repository is in the search index, and then returns the snapshot.
func (l *Live) Wait(ctx context.Context) (*Snapshot, error) {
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
