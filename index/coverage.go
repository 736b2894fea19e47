package index

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Coverage says what a verdict rests on: how many items were looked at, and how many places that may hold more were not.
type Coverage struct {
	Items  int `json:"items"`
	Unread int `json:"unread"`
}

// Coverage returns the coverage of one repository, or of all for "". Fixtures and templates count as not looked at.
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

// UnreadIn returns the entries of Unread for one repository, or for all if it is "".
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

// Covered is the first sentence of String.
func (c Coverage) Covered() string { return "This covers " + display.Counted(c.Items, "item") + "." }

// Skipped is the second sentence of String.
func (c Coverage) Skipped() string {
	if c.Unread == 0 {
		return "Nothing was skipped."
	}
	return display.Counted(c.Unread, "place") + display.Either(c.Unread == 1, " was", " were") + " not looked at."
}

// String is the line that goes with a verdict.
func (c Coverage) String() string { return c.Covered() + " " + c.Skipped() }
