package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/internal/ask/browse"
	"github.com/skillatlas/skillatlas/index/internal/ask/drafts"
	"github.com/skillatlas/skillatlas/index/internal/ask/rivals"
	"github.com/skillatlas/skillatlas/index/internal/live"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/model"
)

// Live holds the newest snapshot of some sources, and its search index.
type Live struct{ core *live.Live }

// Start checks the sources and returns at once; reading goes on behind it,
// until ctx ends or Close is called.
func Start(ctx context.Context, options Options) (*Live, error) {
	core, err := live.Start(ctx, reading.Options(options))
	if err != nil {
		return nil, err
	}
	return &Live{core}, nil
}

// State returns the newest snapshot, which is empty until the sources are read,
// the progress that goes with it, and a channel that closes at the next change.
func (l *Live) State() (*Snapshot, model.Progress, <-chan struct{}) {
	newest, progress, changed := l.core.State()
	return (*Snapshot)(newest), progress, changed
}

// Wait returns the snapshot once search covers every source that could be read.
func (l *Live) Wait(ctx context.Context) (*Snapshot, error) {
	ready, err := l.core.Wait(ctx)
	return (*Snapshot)(ready), err
}

// WaitMeaning returns once every item has its vectors, or at once without a
// model. It fails if the model cannot be used; words still answer then.
func (l *Live) WaitMeaning(ctx context.Context) error { return l.core.WaitMeaning(ctx) }

// Search answers a query over one of this Live's snapshots. Until the index is
// built it does as Snapshot.Search does.
func (l *Live) Search(ctx context.Context, s *Snapshot, query model.Query) (model.Results, error) {
	_, progress, _ := l.core.State()
	results, err := browse.Search(ctx, s.core(), l.core.Finder(), query)
	results.Meaning = progress.Meaning
	return results, err
}

// CheckDraft sets a draft against one of this Live's snapshots: what is close
// to it, what it would compete with, and what already holds its name.
func (l *Live) CheckDraft(_ context.Context, s *Snapshot, draft model.Draft) (model.DraftCheck, error) {
	return drafts.Check(s.core(), l.core.Finder().Meaning, draft)
}

// Respond is Snapshot.Respond, by meaning too where there is a model.
func (l *Live) Respond(s *Snapshot, request, contextID string) (model.Responders, error) {
	return rivals.Respond(s.core(), l.core.Finder(), request, contextID)
}

// Close stops the work and releases the index, which the next Start can then reuse.
func (l *Live) Close() error { return l.core.Close() }
