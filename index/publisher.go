package index

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// regroupEvery is how often folders of repositories are searched for new ones.
	regroupEvery = time.Second
	// patience is how long the first snapshot waits for a slow folder.
	patience = 10 * time.Second
)

// exchange is all that the publisher and its followers share.
type exchange struct {
	options Options
	// readers limits how many repositories are read at once.
	readers *semaphore.Weighted
	// news tells the publisher of a new reading.
	news chan struct{}
	// started closes once the first snapshot has been indexed.
	started chan struct{}
	home    atomic.Pointer[homeState]
}

// publisher gathers the followers' readings into snapshots. It alone writes
// the search index and the Live.
type publisher struct {
	*exchange
	live      *Live
	cache     *overlap.Cache
	followers []*follower
	running   sync.WaitGroup
	// tried are the readings last taken up, and shown those in the newest snapshot.
	tried, shown []*repo
}

func newPublisher(live *Live, options Options) *publisher {
	shared := &exchange{
		options: options, readers: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0) + 1)),
		news: make(chan struct{}, 1), started: make(chan struct{}),
	}
	shared.home.Store(newHomeState(nil))
	return &publisher{exchange: shared, live: live, cache: overlap.NewCache()}
}

func (p *publisher) run(ctx context.Context, sources *roster) {
	defer p.running.Wait()
	p.regroup(ctx, sources.origins())
	deadline := time.Now().Add(patience)
	tick := time.NewTicker(regroupEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.news:
		case <-tick.C:
			if p.options.Follow {
				// A source that has gone is reported by its follower, which keeps its items.
				_ = sources.update()
				p.regroup(ctx, sources.origins())
			}
		}
		repos, first := p.gather(), p.tried == nil
		if ctx.Err() != nil || slices.Equal(repos, p.tried) || first && !p.worthShowing(repos, time.Now().After(deadline)) {
			continue
		}
		p.tried = repos
		if p.publish(ctx, repos); first {
			close(p.started)
			pruneCache(p.options)
		}
	}
}

// regroup starts a follower for each new origin, and stops those of the gone.
func (p *publisher) regroup(ctx context.Context, origins []origin) {
	known := map[origin]*follower{}
	for _, f := range p.followers {
		known[f.origin] = f
	}
	p.followers = nil
	for _, o := range origins {
		f := known[o]
		if delete(known, o); f == nil {
			own, stop := context.WithCancel(ctx)
			f = &follower{exchange: p.exchange, origin: o, stop: stop}
			f.latest.Store(o.unread())
			p.running.Go(func() { f.run(own) })
		}
		p.followers = append(p.followers, f)
	}
	for _, f := range known {
		f.stop()
	}
}

// gather takes each follower's latest reading, and passes the home folder's on.
func (p *publisher) gather() []*repo {
	repos := make([]*repo, len(p.followers))
	for i, f := range p.followers {
		repos[i] = f.latest.Load()
	}
	if r := repos[0]; r.Personal && !r.Pending && r.catalog != p.home.Load().catalog {
		p.home.Swap(newHomeState(r.catalog)).supersede()
	}
	return repos
}

// worthShowing holds the first snapshot back for folders, but not for clones.
func (p *publisher) worthShowing(repos []*repo, overdue bool) bool {
	done, foldersDone := 0, true
	for _, r := range repos {
		if !r.Pending {
			done++
		} else if !r.origin.isRemote() {
			foldersDone = false
		}
	}
	p.report(done, len(repos))
	return done > 0 && (foldersDone || overdue)
}

func (p *publisher) report(done, total int) {
	p.live.update(func(progress *model.Progress) { progress.Done, progress.Total = done, total })
}

// publish shows the first snapshot before it is searchable. Later ones wait for
// the index, so that search and pages change together.
func (p *publisher) publish(ctx context.Context, repos []*repo) {
	defer func() {
		if cause := recover(); cause != nil {
			p.live.update(func(progress *model.Progress) {
				progress.Notice = fmt.Sprintf("skillatlas failed on the last change, and shows the state before it: %v", cause)
				progress.Version = nextVersion(progress.Version)
			})
		}
	}()
	fitted := make([]*repo, len(repos))
	for i, r := range repos {
		fitted[i] = r.beside(p.home.Load().catalog)
	}
	snapshot, before, _ := p.live.State()
	var err error
	switch {
	case !before.Read:
		snapshot = newSnapshot(fitted, p.cache)
		p.live.update(func(progress *model.Progress) {
			p.live.snapshot, *progress = snapshot, model.Progress{Read: true, Version: nextVersion(progress.Version)}
		})
		err = p.live.index.Sync(ctx, snapshot.Items, p.report)
	case before.Notice == "" && slices.EqualFunc(fitted, p.shown, func(a, b *repo) bool { return a.content == b.content }):
		snapshot = snapshot.withStatusOf(fitted)
	default:
		snapshot = newSnapshot(fitted, p.cache)
		err = p.live.index.Sync(ctx, snapshot.Items, nil)
	}
	if ctx.Err() != nil {
		return
	}
	p.shown = fitted
	p.live.update(func(progress *model.Progress) {
		p.live.snapshot, p.live.searchable = snapshot, err == nil
		progress.Notice, progress.Version = "", nextVersion(progress.Version)
		if err != nil {
			progress.Notice = "The search index could not be written, so search covers names and descriptions only: " + err.Error()
		}
		progress.Ready = progress.Ready || err == nil && !slices.ContainsFunc(repos, func(r *repo) bool { return r.Pending })
	})
}

// nextVersion follows the clock, so that it rises across restarts too.
func nextVersion(last int) int { return max(last+1, int(time.Now().UnixMilli())) }
