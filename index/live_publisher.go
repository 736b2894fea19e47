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

	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/reading"
)

const (
	// rescanEvery is how often a folder of repositories is searched for new ones.
	rescanEvery = time.Second
	// prepareFrom is the number of items from which Options.Prepare is called. Smaller snapshots are quick enough without it.
	prepareFrom = 10_000
	// firstSnapshotWait is how long the first snapshot waits for a slow folder.
	firstSnapshotWait = 10 * time.Second
)

// sharedState is all that the publisher and its followers share.
type sharedState struct {
	options Options
	// readers limits how many repositories are read at once.
	readers *semaphore.Weighted
	// saving lets one reading be saved at a time.
	saving sync.Mutex
	// news tells the publisher of a new reading.
	news chan struct{}
	// started closes once the first snapshot has been indexed.
	started chan struct{}
	home    atomic.Pointer[homeState]
}

// publisher combines the followers' readings into snapshots. Nothing else writes to the search index or replaces the Live's snapshot.
type publisher struct {
	*sharedState
	live      *Live
	cache     *overlap.Cache
	verdicts  *verdictFile
	joiner    reading.Joiner
	followers []*follower
	running   sync.WaitGroup
	// tried holds the readings that publish was last called with, and shown those in the newest snapshot.
	tried, shown []*reading.Repo
}

func newPublisher(live *Live, options Options, named *verdictFile) *publisher {
	shared := &sharedState{
		options: options, readers: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0) + 1)),
		news: make(chan struct{}, 1), started: make(chan struct{}),
	}
	shared.home.Store(newHomeState(nil))
	return &publisher{sharedState: shared, live: live, verdicts: named, cache: overlap.NewCache(indexDir(options))}
}

func (p *publisher) run(ctx context.Context, sources *reading.SourceList) {
	defer p.running.Wait()
	defer p.cache.Save()
	saveSoon := sync.OnceFunc(func() { p.running.Go(p.cache.Save) })
	p.syncFollowers(ctx, sources.Origins())
	deadline := time.Now().Add(firstSnapshotWait)
	tick := time.NewTicker(rescanEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.news:
		case <-tick.C:
			if p.options.Follow {
				// A source that has gone is reported by its follower, which keeps its items.
				_ = sources.Update()
				p.syncFollowers(ctx, sources.Origins())
			}
			if p.tried != nil && p.verdicts.refresh() {
				p.tried, p.shown = []*reading.Repo{}, nil
			}
		}
		repos, first := p.gather(), p.tried == nil
		if ctx.Err() != nil || slices.Equal(repos, p.tried) || first && !p.readyForFirstSnapshot(repos, time.Now().After(deadline)) {
			continue
		}
		p.tried = repos
		p.publish(ctx, repos)
		if first {
			close(p.started)
			pruneCache(p.options, sources.Origins())
		}
		if _, progress, _ := p.live.State(); progress.Ready {
			saveSoon()
		}
	}
}

// syncFollowers starts a follower for each new repository, and stops the followers of those that are gone.
func (p *publisher) syncFollowers(ctx context.Context, origins []reading.Origin) {
	known := map[reading.Origin]*follower{}
	for _, f := range p.followers {
		known[f.origin] = f
	}
	p.followers = nil
	for _, o := range origins {
		f := known[o]
		delete(known, o)
		if f == nil {
			own, stop := context.WithCancel(ctx)
			f = &follower{sharedState: p.sharedState, origin: o, memory: reading.NewMemory(readingFile(p.options, o)), stop: stop}
			f.memory.Follows = p.options.Follow
			f.latest.Store(o.Unread())
			p.running.Go(func() { f.run(own) })
		}
		p.followers = append(p.followers, f)
	}
	for _, f := range known {
		f.stop()
	}
}

// gather returns each follower's latest reading. If the home folder has changed, it tells the other followers.
func (p *publisher) gather() []*reading.Repo {
	repos := make([]*reading.Repo, len(p.followers))
	for i, f := range p.followers {
		repos[i] = f.latest.Load()
	}
	if r := repos[0]; r.Personal && !r.Pending && r.Catalog != p.home.Load().catalog {
		p.home.Swap(newHomeState(r.Catalog)).supersede()
	}
	return repos
}

// readyForFirstSnapshot reports whether every local folder has been read, or the wait is overdue. It does not wait for clones.
func (p *publisher) readyForFirstSnapshot(repos []*reading.Repo, overdue bool) bool {
	done, foldersDone := 0, true
	for _, r := range repos {
		if !r.Pending {
			done++
		} else if !r.Origin.IsRemote() {
			foldersDone = false
		}
	}
	p.report(done, len(repos))
	return done > 0 && (foldersDone || overdue)
}

func (p *publisher) report(done, total int) {
	p.live.update(func(progress *Progress) { progress.Done, progress.Total = done, total })
}

// publish shows the first snapshot before it is searchable. Later ones wait for
// the index, so that search and pages change together.
func (p *publisher) publish(ctx context.Context, repos []*reading.Repo) {
	defer func() {
		if cause := recover(); cause != nil {
			p.live.update(func(progress *Progress) {
				progress.Notice = fmt.Sprintf("skillatlas failed on the last change, and shows the state before it: %v", cause)
				progress.Version = nextVersion(progress.Version)
			})
		}
	}()
	fitted := make([]*reading.Repo, len(repos))
	for i, r := range repos {
		fitted[i] = r.WithHome(p.home.Load().catalog)
	}
	fitted = p.joiner.Join(fitted, p.home.Load().catalog)
	next, before, _ := p.live.State()
	var err error
	switch {
	case !before.Read:
		next = p.join(fitted)
		p.live.update(func(progress *Progress) {
			p.live.snapshot, progress.Read, progress.Version = next, true, nextVersion(progress.Version)
			progress.Done, progress.Total, progress.Notice = 0, 0, ""
		})
		err = p.live.index.Sync(ctx, next.Items, p.report)
	case before.Notice == "" && slices.EqualFunc(fitted, p.shown, func(a, b *reading.Repo) bool { return a.Content == b.Content }):
		next = next.WithStatusOf(fitted)
	default:
		next = p.join(fitted)
		err = p.live.index.Sync(ctx, next.Items, nil)
	}
	if ctx.Err() != nil {
		return
	}
	p.shown = fitted
	p.live.update(func(progress *Progress) {
		p.live.snapshot, p.live.searchable = next, err == nil
		progress.Notice, progress.Version = p.verdicts.notice(), nextVersion(progress.Version)
		if err != nil {
			progress.Notice = "The search index could not be written, so search covers names and descriptions only: " + err.Error()
		}
		progress.Ready = progress.Ready || err == nil && !slices.ContainsFunc(repos, func(r *reading.Repo) bool { return r.Pending })
		p.live.vectors.assign(ctx, next.Items, progress)
	})
}

func (p *publisher) join(repos []*reading.Repo) *Snapshot {
	joined := newSnapshot(repos, p.cache, p.verdicts.entries...)
	joined.records = p.live.records
	joined.finder = p.live.finder
	if p.options.Prepare != nil && len(joined.Items) >= prepareFrom {
		p.options.Prepare(joined)
	}
	return joined
}

// nextVersion is based on the current time, so that versions keep rising after a restart.
func nextVersion(last int) int { return max(last+1, int(time.Now().UnixMilli())) }
