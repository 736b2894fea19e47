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
	// firstSaveAfter delays the first save, so that it does not slow down the first requests.
	firstSaveAfter = 3 * time.Second
	saveEvery      = 10 * time.Minute
)

// follower keeps the reading of one repository up to date, independently of the other repositories. Only its own goroutine writes
// latest, and the publisher reads it.
type follower struct {
	*sharedState
	origin reading.Origin
	memory *reading.Memory
	stop   context.CancelFunc
	latest atomic.Pointer[reading.Repo]
}

func (f *follower) run(ctx context.Context) {
	var saver sync.WaitGroup
	defer saver.Wait()
	saver.Go(func() { f.keepSaved(ctx) })
	if f.origin.IsRemote() {
		f.followRemote(ctx)
	} else {
		f.followFolder(ctx)
	}
}

// keepSaved saves the latest reading soon after the start, then now and then, and at the end.
// A reading that cannot be saved only costs the next start some time.
func (f *follower) keepSaved(ctx context.Context) {
	await(ctx, f.started)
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

// offer passes a reading to the publisher, unless it equals the previous one.
func (f *follower) offer(ctx context.Context, r *reading.Repo) {
	if ctx.Err() != nil || *r == *f.latest.Load() {
		return
	}
	f.latest.Store(r)
	select {
	case f.news <- struct{}{}:
	default:
	}
}

// currentHome returns the home folder's catalog. With Options.User it first waits until that folder has been read.
func (f *follower) currentHome(ctx context.Context) *homeState {
	if f.origin.ConfigDir != "" {
		return newHomeState(nil)
	}
	if home := f.home.Load(); f.options.User && home.catalog == nil {
		await(ctx, home.current.Done())
	}
	return f.home.Load()
}

// readWhenFree waits for a free slot, since only a few repositories are read at once, and then reads and offers the result.
func (f *follower) readWhenFree(ctx context.Context, read func() *reading.Repo) {
	if f.readers.Acquire(ctx, 1) == nil {
		defer f.readers.Release(1)
		f.offer(ctx, read())
	}
}

func (f *follower) followFolder(ctx context.Context) {
	watcher := watch.New(f.options.Poll)
	defer watcher.Close()
	for ctx.Err() == nil {
		var trace *source.Trace
		home, started := f.currentHome(ctx), time.Now()
		f.readWhenFree(ctx, func() (r *reading.Repo) {
			r, trace = f.latest.Load().Reread(ctx, home.catalog, f.memory)
			return r
		})
		rested := time.Now().Add(time.Since(started))
		// Watching begins only after the first snapshot, so as not to slow the start. It then notices the changes that it missed.
		if !f.options.Follow || !await(ctx, f.started) {
			return
		}
		if trace == nil {
			watch.Sleep(ctx, retryEvery)
			continue
		}
		watcher.Cover(trace)
		noted := *f.latest.Load()
		noted.Polling = watcher.Polling
		f.offer(ctx, &noted)
		home.interrupt(ctx, func(ctx context.Context) { f.memory.Touched = watcher.Wait(ctx, trace) })
		// The pause is as long as the reading was, so a folder that never stops changing is being read at most half of the time.
		watch.Sleep(ctx, time.Until(rested))
	}
}

func (f *follower) followRemote(ctx context.Context) {
	clone, err := git.OpenClone(f.origin.Remote, f.options.CacheDir)
	if err != nil {
		f.offer(ctx, f.latest.Load().WithoutClone(err))
		return
	}
	defer clone.Close()
	var state git.State
	var due time.Time
	// A server starts from the cache, so that a slow host does not delay it.
	if f.options.Follow {
		state = clone.Cached(ctx)
	}
	for ctx.Err() == nil {
		home := f.currentHome(ctx)
		if state.Commit != "" || state.Err != nil {
			f.readWhenFree(ctx, func() *reading.Repo { return f.latest.Load().ReadClone(ctx, state, home.catalog, f.memory) })
			if !f.options.Follow {
				<-ctx.Done() // Returning would close the clone, whose files are still needed.
			}
		}
		home.interrupt(ctx, func(ctx context.Context) { watch.Sleep(ctx, time.Until(due)) })
		if ctx.Err() == nil && !time.Now().Before(due) {
			state = clone.Update(ctx)
			due = time.Now().Add(cmp.Or(f.options.Refresh, DefaultRefresh))
		}
	}
}

func await(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
