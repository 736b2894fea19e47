package index

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/internal/watch"
)

// retryEvery is how often a folder that cannot be read is tried again.
const retryEvery = time.Second

// follower keeps one repository's reading up to date, whatever the others do.
type follower struct {
	*publisher
	origin origin
	stop   context.CancelFunc
	latest atomic.Pointer[repo]
	// reading is held while the files are read or laid out.
	reading sync.Mutex
}

func (f *follower) run(ctx context.Context) {
	if f.origin.isRemote() {
		f.followRemote(ctx)
	} else {
		f.followFolder(ctx)
	}
}

// step replaces the latest reading with what next makes of it.
func (f *follower) step(ctx context.Context, next func(*repo) *repo) {
	f.reading.Lock()
	defer f.reading.Unlock()
	if r := next(f.latest.Load()); ctx.Err() == nil {
		f.latest.Store(r)
		f.notify()
	}
}

func (f *follower) followFolder(ctx context.Context) {
	var trace *source.Trace
	read := func() {
		home := f.homeFor(ctx, f)
		if release, ok := acquire(ctx, f.readers); ok {
			defer release()
			f.step(ctx, func(r *repo) *repo {
				r, trace = r.reread(ctx, home)
				return r
			})
		}
	}
	read()
	// Watching waits, so as not to slow the start; it catches up on what it missed.
	if !f.options.Follow || !await(ctx, f.started) {
		return
	}
	watcher := watch.New(f.options.Poll)
	defer watcher.Close()
	for ctx.Err() == nil {
		if trace == nil {
			watch.Sleep(ctx, retryEvery)
		} else {
			watcher.Cover(trace)
			f.notePolling(ctx, watcher.Polling)
			watcher.Wait(ctx, trace)
		}
		started := time.Now()
		read()
		// A folder that never stops changing gets half of one core at most.
		watch.Sleep(ctx, time.Since(started))
	}
}

func (f *follower) notePolling(ctx context.Context, why string) {
	if f.latest.Load().Polling != why {
		f.step(ctx, func(r *repo) *repo {
			next := *r
			next.Polling = why
			return &next
		})
	}
}

func (f *follower) followRemote(ctx context.Context) {
	clone, err := git.OpenClone(f.origin.Remote, f.options.CacheDir)
	if err != nil {
		f.step(ctx, func(r *repo) *repo { return r.withoutClone(err) })
		return
	}
	defer clone.Close()
	for ctx.Err() == nil {
		home := f.homeFor(ctx, f)
		f.step(ctx, func(r *repo) *repo { return r.refetch(ctx, clone, home) })
		if !f.options.Follow {
			<-ctx.Done() // the clone's files must stay
		}
		watch.Sleep(ctx, cmp.Or(f.options.Refresh, DefaultRefresh))
	}
}

// catchUp resolves the repository beside a newer home folder, unless it is
// being read right now; that reading will be caught up in its turn.
func (f *follower) catchUp(ctx context.Context, home *resolve.Catalog) {
	if !f.reading.TryLock() {
		return
	}
	defer f.reading.Unlock()
	last := f.latest.Load()
	if next, _ := last.reread(ctx, home); next.home == home {
		next.Error, next.Refreshed = last.Error, last.Refreshed
		f.latest.Store(next)
	}
}

func acquire(ctx context.Context, slots chan struct{}) (release func(), ok bool) {
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, true
	case <-ctx.Done():
		return nil, false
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
