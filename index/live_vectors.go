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

// backgroundEmbedder computes the items' embeddings in the background, after each new snapshot.
type backgroundEmbedder struct {
	live    *Live
	options Options
	// encoder is nil until the model is open.
	encoder *encoder.Encoder
	// work holds the newest job that has not been started.
	work chan embeddingJob
	// abandon cancels the most recent embedding job. Only the goroutine that publishes snapshots calls it.
	abandon context.CancelFunc
}

type embeddingJob struct {
	ctx   context.Context
	items []*model.Item
	// whole is true if the job covers all repositories, and false while some repository is still being read.
	whole bool
}

// replaceCurrentJob cancels the current job and queues a new one. The caller holds the Live's lock, so that a snapshot
// is never seen as ready before it has its vectors.
func (m *backgroundEmbedder) replaceCurrentJob(ctx context.Context, items []*model.Item, progress *Progress) {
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
	m.work <- embeddingJob{ctx, items, progress.Ready}
}

func (m *backgroundEmbedder) processJobs(ctx context.Context) {
	var err error
	if m.encoder, err = encoder.Open(m.options.Model); err != nil {
		m.reportModelError(err)
		return
	}
	space := embedding.New(m.encoder)
	if dir := embeddingCacheDir(m.options, m.encoder.Digest()); dir != "" {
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
			err := space.SyncWith(job.ctx, job.items, workers, func(p embedding.Progress) { m.publishProgress(job, space, p) })
			if err != nil && job.ctx.Err() == nil {
				m.reportModelError(err)
				return
			}
		}
	}
}

func (m *backgroundEmbedder) publishProgress(job embeddingJob, space *embedding.Embeddings, made embedding.Progress) {
	if !made.Described {
		space = nil
	}
	m.live.updateProgress(func(progress *Progress) {
		if job.ctx.Err() != nil {
			return
		}
		finished := made.Done == made.Total
		if finished && job.whole {
			progress.Meaning = MeaningReady
		}
		// A new version number makes open browser pages reload. A reload is needed when search results change, and when there
		// is progress to show.
		if m.live.embeddings != space || finished || made.Done == 0 {
			progress.Version = nextSnapshotVersion(progress.Version)
		}
		m.live.embeddings, progress.VectorsDone, progress.VectorsTotal = space, made.Done, made.Total
	})
}

func (m *backgroundEmbedder) reportModelError(err error) {
	m.live.updateProgress(func(progress *Progress) {
		m.live.embeddings, progress.Meaning, progress.ModelError = nil, MeaningOff, err.Error()
		progress.Version = nextSnapshotVersion(progress.Version)
	})
}

func (m *backgroundEmbedder) close() error {
	if m.encoder == nil {
		return nil
	}
	return m.encoder.Close()
}

// WaitMeaning blocks until the embeddings of every item have been computed. Without an embedding model it returns at once.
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
