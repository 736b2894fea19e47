package index

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// regroupEvery is how often folders of repositories are searched for new ones.
	regroupEvery = 2 * time.Second
	// patience is how long the first snapshot waits for a slow folder.
	patience = 10 * time.Second
)

// publisher gathers the followers' readings into snapshots. It alone writes
// the search index.
type publisher struct {
	live    *Live
	options Options
	cache   *overlap.Cache

	followers []*follower
	running   sync.WaitGroup
	// published are the readings in the newest snapshot.
	published []*repo

	// readers limits how many folders are read at once.
	readers chan struct{}
	news    chan struct{}
	// started closes once the first snapshot is searchable, and homeRead once
	// the home folder, if it is wanted, is read.
	started, homeRead chan struct{}
	markStarted       func()
	home              atomic.Pointer[resolve.Catalog]
}

func newPublisher(live *Live, options Options) *publisher {
	p := &publisher{
		live: live, options: options, cache: overlap.NewCache(), readers: make(chan struct{}, runtime.GOMAXPROCS(0)+1),
		news: make(chan struct{}, 1), started: make(chan struct{}), homeRead: make(chan struct{}),
	}
	p.markStarted = sync.OnceFunc(func() {
		close(p.started)
		pruneIndexes(indexDir(options))
	})
	return p
}

func (p *publisher) notify() {
	select {
	case p.news <- struct{}{}:
	default:
	}
}

// homeFor returns the personal catalog that a follower reads beside.
func (p *publisher) homeFor(ctx context.Context, f *follower) *resolve.Catalog {
	if !p.options.User || f.origin.configDir != "" || !await(ctx, p.homeRead) {
		return nil
	}
	return p.home.Load()
}

func (p *publisher) run(ctx context.Context, origins []origin) {
	defer p.running.Wait()
	p.regroup(ctx, origins)
	deadline := time.Now().Add(patience)
	tick := time.NewTicker(regroupEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.news:
		case <-tick.C:
			// A source that has gone is reported by its follower, which keeps its items.
			if origins, err := p.options.origins(); err == nil && p.options.Follow {
				p.regroup(ctx, origins)
			}
		}
		repos := p.gather(ctx)
		if p.published == nil && !p.worthShowing(repos, time.Now().After(deadline)) {
			continue
		}
		if !slices.Equal(repos, p.published) && ctx.Err() == nil {
			p.publish(ctx, repos)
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
			f = &follower{publisher: p, origin: o, stop: stop}
			f.latest.Store(o.unread())
			p.running.Go(func() { f.run(own) })
		}
		p.followers = append(p.followers, f)
	}
	for _, f := range known {
		f.stop()
	}
}

// gather takes each follower's latest reading, all beside the same home folder.
func (p *publisher) gather(ctx context.Context) []*repo {
	repos := make([]*repo, len(p.followers))
	for i, f := range p.followers {
		r := f.latest.Load()
		switch home := p.home.Load(); {
		case r.Personal && !r.Pending:
			if p.home.Store(r.catalog); home == nil {
				close(p.homeRead)
			}
		case r.home != nil && r.home != home:
			f.catchUp(ctx, home)
			// A snapshot must not point at personal items that it lacks.
			if r = f.latest.Load(); r.home != home {
				stale := *r
				stale.content, stale.Items = r.origin.unread().content, 0
				r = &stale
			}
		}
		repos[i] = r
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
	p.live.update(func(progress *model.Progress) { progress.Done, progress.Total = done, len(repos) })
	return done > 0 && (foldersDone || overdue)
}

// publish shows the first snapshot before it is searchable. Later ones wait for
// the index, so that search and pages change together.
func (p *publisher) publish(ctx context.Context, repos []*repo) {
	previous := p.published
	p.published = repos
	defer func() {
		if cause := recover(); cause != nil {
			p.live.update(func(progress *model.Progress) {
				progress.Notice = fmt.Sprintf("skillatlas failed on the last change, and shows the state before it: %v", cause)
			})
		}
	}()
	snapshot, _, _ := p.live.State()
	if slices.EqualFunc(repos, previous, func(a, b *repo) bool { return a.content == b.content }) {
		snapshot = snapshot.withStatusOf(repos)
	} else {
		snapshot = newSnapshot(repos, p.cache)
	}
	var report func(done, total int)
	if previous == nil {
		p.live.update(func(progress *model.Progress) {
			p.live.snapshot, *progress = snapshot, model.Progress{Read: true, Version: int(time.Now().UnixMilli())}
		})
		report = func(done, total int) {
			p.live.update(func(progress *model.Progress) { progress.Done, progress.Total = done, total })
		}
	}
	err := p.live.index.Sync(ctx, snapshot.Items, report)
	if ctx.Err() != nil {
		return
	}
	p.live.update(func(progress *model.Progress) {
		if previous != nil {
			p.live.snapshot = snapshot
			progress.Version++
		}
		progress.Notice, p.live.searchable = "", err == nil
		if err != nil {
			progress.Notice = "The search index could not be written, so search covers names and descriptions only: " + err.Error()
		}
		progress.Ready = progress.Ready || err == nil && !slices.ContainsFunc(repos, func(r *repo) bool { return r.Pending })
	})
	p.markStarted()
}
