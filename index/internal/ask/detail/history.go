package detail

import (
	"context"
	"path"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

const commitsShown = 5

// History asks git for an item's last commits. A shallow clone has none.
func History(ctx context.Context, s *snapshot.Snapshot, id string) (model.History, error) {
	item, err := ask.Item(s, id)
	if err != nil {
		return model.History{}, err
	}
	r, subject := s.Repo(item.Repo), item.Path
	if path.Base(subject) == "SKILL.md" {
		subject = path.Dir(subject)
	}
	history := model.History{URL: HostedURL(s, item.Repo, item.Path, item.Line), Commits: []model.Commit{}}
	if r.Dir != "" {
		history.Commits = r.Checkout.Log(ctx, r.Dir, subject, commitsShown)
	}
	return history, nil
}

// HostedURL is the page of a line on GitHub or GitLab, or "".
func HostedURL(s *snapshot.Snapshot, repo, file string, line int) string {
	if r := s.Repo(repo); r != nil {
		return r.Checkout.Site.Line(file, line)
	}
	return ""
}
