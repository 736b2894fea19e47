package index

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/embedding/encoder"
	"github.com/skillatlas/skillatlas/index/model"
)

// embedder computes the items' embeddings in the background, after each new snapshot.
type embedder struct {
	live    *Live
	options Options
	// encoder is nil until the model is open.
	encoder *encoder.Encoder
	// work holds the newest job that has not been started.
	work chan vectorJob
	// abandon cancels the last job. Only the publisher calls it.
	abandon context.CancelFunc
}

type vectorJob struct {
	ctx   context.Context
	items []*model.Item
	// whole is false while some source is still being read.
	whole bool
}

// assign cancels the current job and queues a new one. The caller holds the Live's lock, so that a snapshot is never seen as ready
// before it has its vectors.
func (m *embedder) assign(ctx context.Context, items []*model.Item, progress *Progress) {
	if progress.Meaning == MeaningOff {
		return
	}
	if m.abandon != nil {
		m.abandon()
	}
	select {
	case <-m.work:
	default:
	}
	ctx, m.abandon = context.WithCancel(ctx)
	progress.Meaning = MeaningIndexing
	m.work <- vectorJob{ctx, items, progress.Ready}
}

func (m *embedder) run(ctx context.Context) {
	var err error
	if m.encoder, err = encoder.Open(m.options.Model); err != nil {
		m.fail(err)
		return
	}
	space := embedding.New(m.encoder)
	if dir := vectorDir(m.options, m.encoder.Digest()); dir != "" {
		_ = os.Chtimes(dir, time.Time{}, time.Now())
		space = embedding.NewCached(m.encoder, filepath.Join(dir, "vectors"), m.encoder.Dimensions())
	}
	workers := runtime.GOMAXPROCS(0)
	if m.options.Follow { // a server has pages to answer meanwhile
		workers = max(1, workers/2)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-m.work:
			err := space.SyncWith(job.ctx, job.items, workers, func(p embedding.Progress) { m.report(job, space, p) })
			if err != nil && job.ctx.Err() == nil {
				m.fail(err)
				return
			}
		}
	}
}

func (m *embedder) report(job vectorJob, space *embedding.Embeddings, made embedding.Progress) {
	if !made.Described {
		space = nil
	}
	m.live.update(func(progress *Progress) {
		if job.ctx.Err() != nil {
			return
		}
		finished := made.Done == made.Total
		if finished && job.whole {
			progress.Meaning = MeaningReady
		}
		// A new version makes open pages reload. That is needed when the answers change, and when there is progress to show.
		if m.live.embeddings != space || finished || made.Done == 0 {
			progress.Version = nextVersion(progress.Version)
		}
		m.live.embeddings, progress.VectorsDone, progress.VectorsTotal = space, made.Done, made.Total
	})
}

func (m *embedder) fail(err error) {
	m.live.update(func(progress *Progress) {
		m.live.embeddings, progress.Meaning, progress.ModelError = nil, MeaningOff, err.Error()
		progress.Version = nextVersion(progress.Version)
	})
}

func (m *embedder) close() error {
	if m.encoder == nil {
		return nil
	}
	return m.encoder.Close()
}

// WaitMeaning returns once every item has its vectors, or at once without a model.
func (l *Live) WaitMeaning(ctx context.Context) error {
	for {
		_, progress, changed := l.State()
		switch {
		case progress.ModelError != "":
			return errors.New(progress.ModelError)
		case progress.Meaning != MeaningIndexing:
			return nil
		}
		select {
		case <-changed:
		case <-l.stopped:
			return context.Canceled
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
