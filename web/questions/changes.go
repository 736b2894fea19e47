package questions

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/review"
)

func (r *Request) ChangesQuery() review.Query {
	return review.Query{
		Repo: r.Text("repo"), Base: strings.TrimSpace(r.Text("base")), Head: strings.TrimSpace(r.Text("head")),
		Only: OneOf(r, "only", review.Filters()...), Page: r.Window(),
	}
}

func (r *Request) Changes() (review.Answer, error) {
	query := r.ChangesQuery()
	if r.mistake != nil { // spares a costly answer that nobody would see
		return review.Answer{}, r.mistake
	}
	return r.Outside.Review(r.Context, r.Snapshot, query)
}

func (r *Request) RecentRevisions() (review.RecentRevisions, error) {
	name := review.Query{Repo: r.Text("repo")}.RepoIn(r.Snapshot)
	if !slices.ContainsFunc(r.Snapshot.Repos, func(repo model.Repo) bool { return repo.Name == name }) {
		r.reject("repo", "the name of a repository")
	}
	return r.Outside.RecentRevisions(r.Context, r.Snapshot, name), nil
}
