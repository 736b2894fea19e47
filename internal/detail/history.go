package detail

import (
	"context"
	"path"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
)

// History holds the recent git commits of an item's file, and the file's address on its git host.
type History struct {
	// URL is the address of the item's first line on GitHub or GitLab, if the repository is hosted there.
	URL string `json:"url,omitempty"`
	// Commits are the latest commits that changed the item's file or, for a skill, any file in the skill's folder.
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

// HostedURL returns the URL of a file's line on GitHub or GitLab, or "" if the repository is not hosted there.
func HostedURL(s *index.Snapshot, repo, file string, line int) string {
	if r := s.Repo(repo); r != nil {
		return r.Checkout.Site.Line(file, line)
	}
	return ""
}
