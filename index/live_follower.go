package index

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/watch"
)

const (
	// retryEvery is how often a folder that cannot be read is tried again.
	retryEvery = 500 * time.Millisecond
	// firstSaveAfter delays the first write to the cache, so that the write does not slow down the first requests.
	firstSaveAfter = 3 * time.Second
	saveEvery      = 10 * time.Minute
)

// repoFollower reads one repository again whenever it changes, independently of the other repositories. Only the goroutine
// of this follower writes the field latest, and the publisher reads that field.
type repoFollower struct {
	*followerSharedState
	origin reading.Origin
	memory *reading.Memory
	stop   context.CancelFunc
	latest atomic.Pointer[reading.Repo]
}

func (f *repoFollower) keepRepoUpToDate(ctx context.Context) {
	var saver sync.WaitGroup
	defer saver.Wait()
	saver.Go(func() { f.saveToCachePeriodically(ctx) })
	if f.origin.IsRemote() {
		f.refetchRemotePeriodically(ctx)
	} else {
		f.rereadFolderOnChange(ctx)
	}
}

// saveToCachePeriodically writes the repository's parsed content to the cache soon after the start, then at intervals, and at the
// end. A failed write only makes the next start slower.
func (f *repoFollower) saveToCachePeriodically(ctx context.Context) {
	waitUntilClosed(ctx, f.started)
	for pause := firstSaveAfter; ; pause = saveEvery {
		watch.Sleep(ctx, pause)
		last := ctx.Err() != nil
		f.saving.Lock()
		_ = f.memory.Save()
		f.saving.Unlock()
		if last {
			return
		}
	}
}

// sendToPublisher hands a newly read repository to the goroutine that publishes snapshots, unless nothing has changed
// since the previous read.
func (f *repoFollower) sendToPublisher(ctx context.Context, r *reading.Repo) {
	if ctx.Err() != nil || *r == *f.latest.Load() {
		return
	}
	f.latest.Store(r)
	select {
	case f.news <- struct{}{}:
	default:
	}
}

// waitForHomeCatalog returns the personal extensions found in the user's home folder. If Options.User is set, it first waits
// until that folder has been read.
func (f *repoFollower) waitForHomeCatalog(ctx context.Context) *homeCatalogState {
	if f.origin.ConfigDir != "" {
		return newHomeState(nil)
	}
	if home := f.home.Load(); f.options.User && home.catalog == nil {
		waitUntilClosed(ctx, home.current.Done())
	}
	return f.home.Load()
}

// readWhenSlotIsFree reads the repository and sends the result to the publisher. It first waits for a free slot, since only a
// few repositories are read at once.
func (f *repoFollower) readWhenSlotIsFree(ctx context.Context, read func() *reading.Repo) {
	if f.readers.Acquire(ctx, 1) == nil {
		defer f.readers.Release(1)
		f.sendToPublisher(ctx, read())
	}
}

func (f *repoFollower) rereadFolderOnChange(ctx context.Context) {
	watcher := watch.New(f.options.Poll)
	defer watcher.Close()
	for ctx.Err() == nil {
		var trace *source.Trace
		home, started := f.waitForHomeCatalog(ctx), time.Now()
		f.readWhenSlotIsFree(ctx, func() (r *reading.Repo) {
			r, trace = f.latest.Load().Reread(ctx, home.catalog, f.memory)
			return r
		})
		rested := time.Now().Add(time.Since(started))
		// To keep the start fast, files are watched only once the first snapshot exists. The watcher then catches up on changes
		// made meanwhile.
		if !f.options.Follow || !waitUntilClosed(ctx, f.started) {
			return
		}
		if trace == nil {
			watch.Sleep(ctx, retryEvery)
			continue
		}
		watcher.Cover(trace)
		noted := *f.latest.Load()
		noted.Polling = watcher.Polling
		f.sendToPublisher(ctx, &noted)
		home.waitUnlessHomeChanges(ctx, func(ctx context.Context) { f.memory.Touched = watcher.Wait(ctx, trace) })
		// Pause for as long as the last read took, so that a folder that never stops changing is being read at most half of the time.
		watch.Sleep(ctx, time.Until(rested))
	}
}

func (f *repoFollower) refetchRemotePeriodically(ctx context.Context) {
	clone, err := git.OpenClone(f.origin.Remote, f.options.CacheDir)
	if err != nil {
		f.sendToPublisher(ctx, f.latest.Load().WithoutClone(err))
		return
	}
	defer clone.Close()
	var state git.State
	var due time.Time
	// A server first shows the cached clone, so that a slow git host does not delay the server's start.
	if f.options.Follow {
		state = clone.Cached(ctx)
	}
	for ctx.Err() == nil {
		home := f.waitForHomeCatalog(ctx)
		if state.Commit != "" || state.Err != nil {
			f.readWhenSlotIsFree(ctx, func() *reading.Repo { return f.latest.Load().ReadClone(ctx, state, home.catalog, f.memory) })
			if !f.options.Follow {
				<-ctx.Done() // Returning would close the clone, whose files are still needed.
			}
		}
		home.waitUnlessHomeChanges(ctx, func(ctx context.Context) { watch.Sleep(ctx, time.Until(due)) })
		if ctx.Err() == nil && !time.Now().Before(due) {
			state = clone.Update(ctx)
			due = time.Now().Add(cmp.Or(f.options.Refresh, DefaultRefresh))
		}
	}
}

func waitUntilClosed(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
