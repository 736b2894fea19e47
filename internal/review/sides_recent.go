package review

import (
	"context"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
)

// RecentRevisions are what a reader is likely to compare, the newest first.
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
