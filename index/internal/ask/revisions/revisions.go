// Package revisions gives the snapshots before and after a change to one repository.
package revisions

import (
	"context"
	"fmt"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// Pair holds both ends of a change.
type Pair struct {
	Base, Head    model.Revision
	Before, After *snapshot.Snapshot
}

// Of reads one of a snapshot's repositories at two revisions, each beside the others as they stand.
// The home folder is left out, as it is no part of what a team reviews.
func Of(ctx context.Context, s *snapshot.Snapshot, repo, base, head string) (pair Pair, err error) {
	r := s.Repo(repo)
	switch {
	case r == nil:
		return pair, ask.NotFound("there is no repository %q", model.Shorten(repo, 100))
	case r.Personal || r.Dir == "":
		return pair, ask.Invalid("%s cannot be compared: only a checkout on this machine has a history", repo)
	case r.Pending || r.Error != "": // its excludes are not known
		return pair, ask.Invalid("%s cannot be compared until it has been read", repo)
	}
	if pair.Base, pair.Head, err = git.Span(ctx, r.Dir, base, head); err != nil {
		return pair, refusal(ctx, repo, err)
	}
	for _, end := range []model.Revision{pair.Base, pair.Head} {
		if r.Origin.Audience >= model.ForVisitors && end.Commit != "" && !git.Published(ctx, r.Dir, end.Commit) {
			return pair, ask.Invalid("%s cannot be compared: a shared server shows only what is pushed, and the branch that it serves", repo)
		}
	}
	before, after, err := r.Sides(ctx, pair.Base, pair.Head)
	if err != nil {
		return pair, refusal(ctx, repo, err)
	}
	cache := overlap.NewCache("")
	if before.SameAs(after) { // nothing can reach the others, which spares weighing them
		pair.Before, pair.After = s.With([]*reading.Repo{before}, cache), s.With([]*reading.Repo{after}, cache)
		return pair, nil
	}
	pair.Before, pair.After = beside(s, before, cache), beside(s, after, cache)
	return pair, ctx.Err()
}

func refusal(ctx context.Context, repo string, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("comparing %s: %w", repo, context.Cause(ctx))
	}
	return ask.Invalid("%s cannot be compared: %v", repo, err)
}

func beside(s *snapshot.Snapshot, side *reading.Repo, cache *overlap.Cache) *snapshot.Snapshot {
	var repos []*reading.Repo
	for _, repo := range s.Repos {
		if repo.Name == side.Name {
			repos = append(repos, side)
		} else if !repo.Personal {
			repos = append(repos, s.Repo(repo.Name).Alone().Beside(&resolve.Catalog{}))
		}
	}
	return s.With(new(reading.Joiner).Join(repos, nil), cache)
}
