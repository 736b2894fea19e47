package index

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Coverage says how complete an answer is: how many items were checked, and how many files and folders that may hold
// more items were skipped.
type Coverage struct {
	Items  int `json:"items"`
	Unread int `json:"unread"`
}

// Coverage counts the checked and the skipped items of one repository, or of all repositories if repo is "". Test
// fixtures and templates count as skipped.
func (s *Snapshot) Coverage(repo string) Coverage {
	type key struct{}
	return Derived(s, key{}, func() map[string]Coverage {
		byRepo := map[string]Coverage{}
		add := func(repo string, items, unread int) {
			for _, name := range []string{repo, ""} {
				byRepo[name] = Coverage{byRepo[name].Items + items, byRepo[name].Unread + unread}
			}
		}
		for _, item := range s.Items {
			if item.Aside == "" {
				add(item.Repo, 1, 0)
			}
		}
		for _, entry := range s.Unread {
			add(entry.Repo, 0, 1)
		}
		return byRepo
	})[repo]
}

// UnreadIn lists the files and folders that may hold extensions but were skipped, in one repository or, if repo is "", in all repositories.
func (s *Snapshot) UnreadIn(repo string) []model.Unread {
	return slices.DeleteFunc(append([]model.Unread{}, s.Unread...), func(u model.Unread) bool { return !question.Allows(repo, u.Repo) })
}

// UnreadQuery asks what may hold extensions and was not looked at.
type UnreadQuery struct {
	Repo string `param:"repo" doc:"Only this repository."`
	question.Page
}

// UnreadList is one page of what was not looked at.
type UnreadList struct {
	question.Paging
	Unread []model.Unread `json:"unread"`
}

// Answer checks the query and returns the page.
func (q UnreadQuery) Answer(_ context.Context, s *Snapshot) (list UnreadList, err error) {
	list.Unread, list.Paging = question.Cut(s.UnreadIn(q.Repo), q.Page)
	return list, s.CheckRepo(q.Repo)
}

// Covered returns a sentence that says how many items were checked.
func (c Coverage) Covered() string { return "This covers " + display.Counted(c.Items, "item") + "." }

// Skipped returns a sentence that says what was skipped and not checked.
func (c Coverage) Skipped() string {
	if c.Unread == 0 {
		return "Nothing was skipped."
	}
	return display.Counted(c.Unread, "place") + display.Either(c.Unread == 1, " was", " were") + " not looked at."
}

// String returns one line for the user that says what was checked and what was skipped.
func (c Coverage) String() string { return c.Covered() + " " + c.Skipped() }
