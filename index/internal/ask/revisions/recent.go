package revisions

import (
	"context"

	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/model"
)

const recentCount = 30

// Recent lists a checkout's latest branches and commits. The repository may be nil.
func Recent(ctx context.Context, r *reading.Repo) model.RecentRevisions {
	recent := model.RecentRevisions{Branches: []string{}, Commits: []model.Commit{}}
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
