package index

import (
	"context"
	"path"

	"github.com/skillatlas/skillatlas/index/model"
)

const commitsShown = 5

// History asks git for an item's last commits. A shallow clone has none.
func (s *Snapshot) History(ctx context.Context, id string) (model.History, error) {
	item, err := s.item(id)
	if err != nil {
		return model.History{}, err
	}
	r, subject := s.repos[item.Repo], item.Path
	if path.Base(subject) == "SKILL.md" {
		subject = path.Dir(subject)
	}
	history := model.History{URL: s.HostedURL(item.Repo, item.Path, item.Line), Commits: []model.Commit{}}
	if r.Dir != "" {
		history.Commits = r.checkout.Log(ctx, r.Dir, subject, commitsShown)
	}
	return history, nil
}

// HostedURL is the page of a line on GitHub or GitLab, or "".
func (s *Snapshot) HostedURL(repo, file string, line int) string {
	if r := s.repos[repo]; r != nil {
		return r.checkout.Site.Line(file, line)
	}
	return ""
}

// ListRepos returns the repositories, those in trouble first.
func (s *Snapshot) ListRepos(window model.Window) (list model.RepoList) {
	failed, sound := partition(s.Repos, func(r model.Repo) bool { return r.Error != "" })
	list.Repos, list.Paging = model.Cut(append(failed, sound...), window)
	return list
}
