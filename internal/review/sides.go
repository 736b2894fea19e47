package review

import (
	"context"
	"fmt"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// Revisions holds one repository before and after a change, each time beside the other sources as they stand.
type Revisions struct {
	Repo          string
	Base, Head    git.Revision
	Before, After *index.Snapshot
}

// Differing lists the files at or below a path that the change adds, removes or edits.
func (r Revisions) Differing(path string) []string {
	return differing(r.Before.Repo(r.Repo), r.After.Repo(r.Repo), path)
}

// Revalued returns those of some names whose value the change alters, in the object at some keys of a JSON file.
// It sees through masks, behind which any two values of env look alike.
func (r Revisions) Revalued(path string, keys, names []string) []string {
	return revalued(r.Before.Repo(r.Repo), r.After.Repo(r.Repo), path, keys, names)
}

// HiddenEdit returns the first line of a file that the change alters behind a mask alone, or 0.
func (r Revisions) HiddenEdit(path string) int {
	return HiddenEdit(r.Before.Repo(r.Repo), r.After.Repo(r.Repo), path)
}

// ReadRevisions reads one of a snapshot's repositories at two revisions, each beside the others as they stand.
// An empty base is the default branch, and an empty head the working tree. The base is moved back to where the two part.
// The home folder is left out, as it is no part of what a team reviews.
func ReadRevisions(ctx context.Context, s *index.Snapshot, repo, base, head string) (pair Revisions, err error) {
	pair.Repo = repo
	r := s.Repo(repo)
	switch {
	case r == nil:
		return pair, question.NotFound("there is no repository %q", model.Shorten(repo, 100))
	case r.Personal || r.Dir == "":
		return pair, question.Invalid("%s cannot be compared: only a checkout on this machine has a history", repo)
	case r.Pending || r.Error != "": // its excludes are not known
		return pair, question.Invalid("%s cannot be compared until it has been read", repo)
	}
	if pair.Base, pair.Head, err = git.Span(ctx, r.Dir, base, head); err != nil {
		return pair, refusal(ctx, repo, err)
	}
	for _, end := range []git.Revision{pair.Base, pair.Head} {
		if r.Origin.Audience >= model.ForVisitors && end.Commit != "" && !git.Published(ctx, r.Dir, end.Commit) {
			return pair, question.Invalid("%s cannot be compared: a shared server shows only what is pushed, and the branch that it serves", repo)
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
	return question.Invalid("%s cannot be compared: %v", repo, err)
}

func beside(s *index.Snapshot, side *reading.Repo, cache *overlap.Cache) *index.Snapshot {
	var repos []*reading.Repo
	for _, repo := range s.Repos {
		if repo.Name == side.Name {
			repos = append(repos, side)
		} else if !repo.Personal {
			repos = append(repos, s.Repo(repo.Name).Unjoined().WithHome(&resolve.Catalog{}))
		}
	}
	return s.With(new(reading.Joiner).Join(repos, nil), cache)
}
