package review

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Revisions holds two snapshots: one with a repository before a change, and one with it after. The other sources are the same in both.
type Revisions struct {
	Repo          string
	Base, Head    git.Revision
	Before, After *index.Snapshot
}

// repos returns the reviewed repository before and after the change.
func (r Revisions) repos() (before, after *reading.Repo) {
	return r.Before.Repo(r.Repo), r.After.Repo(r.Repo)
}

// ReadRevisions reads one of a snapshot's repositories at two revisions. An empty base means the default branch, and an empty
// head the working tree. The base is replaced by the merge base of the two. The home folder is left out, since a team does not
// review it.
func ReadRevisions(ctx context.Context, s *index.Snapshot, repo, base, head string) (revisions Revisions, err error) {
	revisions.Repo = repo
	r := s.Repo(repo)
	switch {
	case r == nil:
		return revisions, question.NotFound("there is no repository %q", model.Shorten(repo, 100))
	case r.Personal || r.Dir == "":
		return revisions, question.Invalid("%s cannot be compared: only a checkout on this machine has a history", repo)
	case r.Pending || r.Error != "": // its excludes are not known
		return revisions, question.Invalid("%s cannot be compared until it has been read", repo)
	}
	if revisions.Base, revisions.Head, err = git.Span(ctx, r.Dir, base, head); err != nil {
		return revisions, cannotCompare(ctx, repo, err)
	}
	for _, end := range []git.Revision{revisions.Base, revisions.Head} {
		if r.Origin.Audience >= model.ForVisitors && end.Commit != "" && !git.Published(ctx, r.Dir, end.Commit) {
			return revisions, question.Invalid(
				"%s cannot be compared: a shared server shows only what is pushed, and the branch that it serves", repo)
		}
	}
	before, after, err := r.Sides(ctx, revisions.Base, revisions.Head)
	if err != nil {
		return revisions, cannotCompare(ctx, repo, err)
	}
	cache := overlap.NewCache("")
	if before.SameAs(after) { // Nothing changed, so the other repositories need not be analysed.
		revisions.Before, revisions.After = s.With([]*reading.Repo{before}, cache), s.With([]*reading.Repo{after}, cache)
		return revisions, nil
	}
	revisions.Before, revisions.After = SnapshotWith(s, before, cache), SnapshotWith(s, after, cache)
	return revisions, ctx.Err()
}

func cannotCompare(ctx context.Context, repo string, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("comparing %s: %w", repo, context.Cause(ctx))
	}
	return question.Invalid("%s cannot be compared: %v", repo, err)
}

// SnapshotWith returns a snapshot with another reading of one repository, and without the home folder.
func SnapshotWith(s *index.Snapshot, side *reading.Repo, cache *overlap.Cache) *index.Snapshot {
	var repos []*reading.Repo
	for _, repo := range s.Repos {
		if repo.Name == side.Name {
			repos = append(repos, side)
		} else if !repo.Personal {
			repos = append(repos, s.Repo(repo.Name).Unjoined().WithHome(&resolve.Catalog{}))
		}
	}
	return s.With(s.Join(repos), cache)
}

// differingFiles lists the files at or below a path that the change adds, removes or edits. It ignores line endings.
func (r *reportBuilder) differingFiles(name string) []string {
	was, now := digests(r.treeBefore, name), digests(r.treeAfter, name)
	for file, digest := range was {
		if now[file] == digest {
			delete(now, file)
		} else {
			now[file] = digest
		}
	}
	return slices.Sorted(maps.Keys(now))
}

func digests(tree *source.Tree, name string) map[string]uint64 {
	found := map[string]uint64{}
	var visit func(name string, isDir bool)
	visit = func(name string, isDir bool) {
		switch {
		case tree.Excluded(name, isDir):
		case isDir:
			for _, entry := range tree.List(name) {
				if !entry.IsLink() && !source.Vendored(entry.Name) {
					visit(source.Join(name, entry.Name), entry.Type.IsDir())
				}
			}
		default:
			data, _ := tree.Read(name)
			found[name] = xxhash.Sum64(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
		}
	}
	if real, isDir, err := tree.Resolve(name); err == nil {
		visit(real, isDir)
	}
	return found
}

// RecentRevisions holds a checkout's latest branches and commits, the newest first, to offer as choices.
type RecentRevisions struct {
	Branches []string     `json:"branches"`
	Commits  []git.Commit `json:"commits"`
}

const recentCount = 30

// RecentOf lists a checkout's latest branches and commits. The repository may be nil.
func RecentOf(ctx context.Context, r *reading.Repo) RecentRevisions {
	recent := RecentRevisions{Branches: []string{}, Commits: []git.Commit{}}
	if r != nil && r.Dir != "" && r.Commit != "" {
		branches := git.Branches
		if r.Origin.Audience >= model.ForVisitors {
			branches = git.PushedBranches
		}
		recent.Branches = branches(ctx, r.Dir, recentCount)
		recent.Commits = r.Checkout.Log(ctx, r.Dir, ".", recentCount)
	}
	return recent
}
