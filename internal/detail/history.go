package detail

import (
	"context"
	"path"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
)

// History is where an item's file comes from.
type History struct {
	// URL is its line on GitHub or GitLab, if the repository is there.
	URL string `json:"url,omitempty"`
	// Commits are the last that touched it, or for a skill its folder.
	Commits []git.Commit `json:"commits"`
}

const commitsShown = 5

// HistoryOf asks git for an item's last commits. A shallow clone has none.
func HistoryOf(ctx context.Context, s *index.Snapshot, id string) (History, error) {
	item, err := s.ItemByID(id)
	if err != nil {
		return History{}, err
	}
	r, subject := s.Repo(item.Repo), item.Path
	if path.Base(subject) == "SKILL.md" {
		subject = path.Dir(subject)
	}
	history := History{URL: HostedURL(s, item.Repo, item.Path, item.Line), Commits: []git.Commit{}}
	if r.Dir != "" {
		history.Commits = r.Checkout.Log(ctx, r.Dir, subject, commitsShown)
	}
	return history, nil
}

// HostedURL is the page of a line on GitHub or GitLab, or "".
func HostedURL(s *index.Snapshot, repo, file string, line int) string {
	if r := s.Repo(repo); r != nil {
		return r.Checkout.Site.Line(file, line)
	}
	return ""
}
