package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks for one page of a review.
// Its zero value compares the working tree of the first checkout with its default branch.
type Query struct {
	Repo string `param:"repo" doc:"The repository. The default is the first with a history."`
	Base string `param:"base" doc:"A branch, tag or commit. The default is the default branch."`
	Head string `param:"head" doc:"A branch, tag or commit. The default is the working tree."`
	Only string `param:"only" doc:"remarks, added, removed, renamed or changed."`
	question.Page
}

func (q Query) check(s *index.Snapshot) error {
	return cmp.Or(question.OneOf("only", q.Only, Filters()...), s.CheckRepo(q.Repo))
}

// RepoIn returns the name of the repository that the query is about.
func (q Query) RepoIn(s *index.Snapshot) string {
	checkout := slices.IndexFunc(s.Repos, func(r model.Repo) bool { return r.Dir != "" && r.Commit != "" })
	if checkout < 0 {
		checkout = len(s.Repos) - 1 // The first source may be the home folder, so the last is the better default.
	}
	return cmp.Or(q.Repo, s.Repos[checkout].Name)
}

// RevisionsQuery asks for the latest branches and commits of a checkout.
type RevisionsQuery struct {
	Repo string `param:"repo" doc:"The repository. The default is the first with a history."`
}

// Answer checks the query and asks git for the revisions.
func (q RevisionsQuery) Answer(ctx context.Context, s *index.Snapshot) (RecentRevisions, error) {
	if err := s.CheckRepo(q.Repo); err != nil {
		return RecentRevisions{}, err
	}
	return RecentOf(ctx, s.Repo(Query{Repo: q.Repo}.RepoIn(s))), nil
}
