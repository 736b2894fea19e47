package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/internal/ask/drafts"
	"github.com/skillatlas/skillatlas/index/internal/ask/revisions"
	"github.com/skillatlas/skillatlas/index/model"
)

// Revisions holds one repository before and after a change, each time beside the other sources as they stand.
type Revisions struct {
	Repo          string
	Base, Head    model.Revision
	Before, After *Snapshot
}

// Revisions reads a checkout at the merge base of two revisions, and at the second. An empty base is the default
// branch, and an empty head the working tree without what git ignores. Nothing is written.
func (s *Snapshot) Revisions(ctx context.Context, repo, base, head string) (Revisions, error) {
	pair, err := revisions.Of(ctx, s.core(), repo, base, head)
	return Revisions{repo, pair.Base, pair.Head, (*Snapshot)(pair.Before), (*Snapshot)(pair.After)}, err
}

// Differing lists the files at or below a path that the change adds, removes or edits.
func (r Revisions) Differing(path string) []string {
	return revisions.Differing(r.Before.core().Repo(r.Repo), r.After.core().Repo(r.Repo), path)
}

// Revalued returns those of some names whose value the change alters, in the object at some keys of a JSON file.
// It sees through masks, behind which any two values of env look alike.
func (r Revisions) Revalued(path string, keys, names []string) []string {
	return revisions.Revalued(r.Before.core().Repo(r.Repo), r.After.core().Repo(r.Repo), path, keys, names)
}

// HiddenEdit returns the first line of a file that the change alters behind a mask alone, or 0.
func (r Revisions) HiddenEdit(path string) int {
	return revisions.HiddenEdit(r.Before.core().Repo(r.Repo), r.After.core().Repo(r.Repo), path)
}

// Settings lists what a repository sets outside its items.
func (s *Snapshot) Settings(repo string) []model.Setting {
	return revisions.Settings(s.core().Repo(repo))
}

// CheckItem sets one of a snapshot's skills, agents or commands against the others, as if it were a draft.
func (s *Snapshot) CheckItem(item *model.Item) model.DraftCheck {
	return drafts.CheckItem(s.core(), nil, item)
}

// CheckItem is Snapshot.CheckItem, by meaning too where there is a model.
func (l *Live) CheckItem(s *Snapshot, item *model.Item) model.DraftCheck {
	return drafts.CheckItem(s.core(), l.core.Finder().Meaning, item)
}

// RecentRevisions lists a checkout's latest branches and commits. Any other source has none.
func (s *Snapshot) RecentRevisions(ctx context.Context, repo string) model.RecentRevisions {
	return revisions.Recent(ctx, s.core().Repo(repo))
}
