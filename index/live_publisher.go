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

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
)

const (
	// rescanEvery is how often a folder of repositories is searched for new ones.
	rescanEvery = time.Second
	// prepareFrom is the least number of items at which Options.Prepare is called. Smaller snapshots answer quickly without being prepared.
	prepareFrom = 10_000
	// firstSnapshotWait is how long the first snapshot waits for a slow folder.
	firstSnapshotWait = 10 * time.Second
)

// followerSharedState is the state shared between the goroutine that publishes snapshots and the goroutines that each
// follow one repository.
type followerSharedState struct {
	options Options
	// readers limits how many repositories are read at once.
	readers *semaphore.Weighted
	// saving ensures that only one repository is written to the cache at a time.
	saving sync.Mutex
	// news signals to the snapshot publisher that a repository has been read again.
	news chan struct{}
	// started closes once the first snapshot has been indexed.
	started chan struct{}
	home    atomic.Pointer[homeCatalogState]
}

// snapshotPublisher combines the latest content of all repositories into snapshots. Nothing else writes to the search index or
// replaces the Live's snapshot.
type snapshotPublisher struct {
	*followerSharedState
	live      *Live
	cache     *overlap.Cache
	verdicts  *verdictFile
	joiner    reading.Joiner
	followers []*repoFollower
	running   sync.WaitGroup
	// tried holds the repositories as they were at the last attempt to publish a snapshot. shown holds the repositories of
	// the newest snapshot.
	tried, shown []*reading.Repo
}

func newPublisher(live *Live, options Options, named *verdictFile) *snapshotPublisher {
	shared := &followerSharedState{
		options: options, readers: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0) + 1)),
		news: make(chan struct{}, 1), started: make(chan struct{}),
	}
	shared.home.Store(newHomeState(nil))
	return &snapshotPublisher{followerSharedState: shared, live: live, verdicts: named, cache: overlap.NewCache(searchIndexDir(options))}
}

func (p *snapshotPublisher) publishOnEveryChange(ctx context.Context, sources *reading.SourceList) {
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
				// The error is ignored: if a source has disappeared, the goroutine that follows that source reports it and keeps the
				// source's items.
				_ = sources.Update()
				p.syncFollowers(ctx, sources.Origins())
			}
			if p.tried != nil && p.verdicts.reloadIfModified() {
				p.tried, p.shown = []*reading.Repo{}, nil
			}
		}
		repos, first := p.collectLatestReadings(), p.tried == nil
		if ctx.Err() != nil || slices.Equal(repos, p.tried) || first && !p.readyForFirstSnapshot(repos, time.Now().After(deadline)) {
			continue
		}
		p.tried = repos
		p.publishSnapshot(ctx, repos)
		if first {
			close(p.started)
			pruneCache(p.options, sources.Origins())
		}
		if _, progress, _ := p.live.State(); progress.Ready {
			saveSoon()
		}
	}
}

// syncFollowers starts a goroutine that follows each new repository, and stops the goroutines of the repositories that are gone.
func (p *snapshotPublisher) syncFollowers(ctx context.Context, origins []reading.Origin) {
	known := map[reading.Origin]*repoFollower{}
	for _, f := range p.followers {
		known[f.origin] = f
	}
	p.followers = nil
	for _, o := range origins {
		f := known[o]
		delete(known, o)
		if f == nil {
			own, stop := context.WithCancel(ctx)
			f = &repoFollower{followerSharedState: p.followerSharedState, origin: o, memory: reading.NewMemory(repoCacheFile(p.options, o)),
				stop: stop}
			f.memory.Follows = p.options.Follow
			f.latest.Store(o.Unread())
			p.running.Go(func() { f.keepRepoUpToDate(own) })
		}
		p.followers = append(p.followers, f)
	}
	for _, f := range known {
		f.stop()
	}
}

// collectLatestReadings returns the latest content of each repository. If the user's home folder has changed, it also notifies the
// followers of the other repositories.
func (p *snapshotPublisher) collectLatestReadings() []*reading.Repo {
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
func (p *snapshotPublisher) readyForFirstSnapshot(repos []*reading.Repo, overdue bool) bool {
	done, foldersDone := 0, true
	for _, r := range repos {
		if !r.Pending {
			done++
		} else if !r.Origin.IsRemote() {
			foldersDone = false
		}
	}
	p.live.updateProgress(func(progress *Progress) { progress.Done, progress.Total = done, len(repos) })
	return done > 0 && (foldersDone || overdue)
}

// reportDocumentsIndexed does nothing before the first snapshot, since the progress counts repositories until then.
func (p *snapshotPublisher) reportDocumentsIndexed(done, total int) {
	p.live.updateProgress(func(progress *Progress) {
		if progress.Read {
			progress.Done, progress.Total = done, total
		}
	})
}

// publishSnapshot makes a new snapshot visible. The first snapshot is shown before it is searchable. Later snapshots wait for
// the search index, so that search results and pages change together.
func (p *snapshotPublisher) publishSnapshot(ctx context.Context, repos []*reading.Repo) {
	defer func() {
		if cause := recover(); cause != nil {
			p.live.updateProgress(func(progress *Progress) {
				progress.Notice = fmt.Sprintf("skillatlas failed on the last change, and shows the state before it: %v", cause)
				progress.Version = nextSnapshotVersion(progress.Version)
			})
		}
	}()
	fitted := make([]*reading.Repo, len(repos))
	for i, r := range repos {
		fitted[i] = r.WithHome(p.home.Load().catalog)
	}
	p.joiner.Verdicts = p.verdicts.entries
	fitted = p.joiner.Join(fitted, p.home.Load().catalog)
	next, before, _ := p.live.State()
	var err error
	switch {
	case !before.Read:
		err = p.indexAlongside(ctx, fitted, p.reportDocumentsIndexed, func() {
			next = p.buildSnapshot(fitted)
			p.live.updateProgress(func(progress *Progress) {
				p.live.snapshot, progress.Read, progress.Version = next, true, nextSnapshotVersion(progress.Version)
				progress.Done, progress.Total, progress.Notice = 0, 0, ""
			})
		})
	case before.Notice == "" && slices.EqualFunc(fitted, p.shown, func(a, b *reading.Repo) bool { return a.Content == b.Content }):
		next = next.WithStatusOf(fitted)
	default:
		err = p.indexAlongside(ctx, fitted, nil, func() { next = p.buildSnapshot(fitted) })
	}
	if ctx.Err() != nil {
		return
	}
	p.shown = fitted
	p.live.updateProgress(func(progress *Progress) {
		p.live.snapshot, p.live.searchable = next, err == nil
		progress.Notice, progress.Version = p.verdicts.errorNotice(), nextSnapshotVersion(progress.Version)
		if err != nil {
			progress.Notice = "The search index could not be written, so search covers names and descriptions only: " + err.Error()
		}
		progress.Ready = progress.Ready || err == nil && !slices.ContainsFunc(repos, func(r *reading.Repo) bool { return r.Pending })
		p.live.vectors.replaceCurrentJob(ctx, next.Items, progress)
	})
}

// indexAlongside updates the search index while build runs. Searches see the change only once both are done.
func (p *snapshotPublisher) indexAlongside(ctx context.Context, repos []*reading.Repo, progress func(done, total int), build func()) error {
	var err error
	items := concatRepoLists(repos, func(r *reading.Repo) []*model.Item { return r.Catalog.Items })
	parallel.Do(build, func() { err = p.live.index.Stage(ctx, items, progress) })
	if err != nil {
		return err
	}
	return p.live.index.Commit()
}

func (p *snapshotPublisher) buildSnapshot(repos []*reading.Repo) *Snapshot {
	joined := newSnapshot(repos, p.cache, p.verdicts.entries...)
	joined.records = p.live.records
	joined.finder = p.live.currentSearchIndexes
	if p.options.Prepare != nil && len(joined.Items) >= prepareFrom {
		p.options.Prepare(joined)
	}
	return joined
}

// nextSnapshotVersion returns a version number for a new snapshot. The number is based on the current time, so that versions
// keep rising after a restart.
func nextSnapshotVersion(last int) int { return max(last+1, int(time.Now().UnixMilli())) }
