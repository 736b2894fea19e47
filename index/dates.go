package index

import (
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
)

// changeDates holds, for each repository, a function that gives the day of an item's last commit. Git is asked on first
// use. The dates are not cached with Derived, because a commit can change the dates without changing any content.
type changeDates map[string]func() func(*model.Item) string

func newChangeDates(repos []*reading.Repo) changeDates {
	c := make(changeDates, len(repos))
	for _, r := range repos {
		c[r.Name] = sync.OnceValue(r.ChangeDates)
	}
	return c
}

// Changed returns the day of an item's last commit as YYYY-MM-DD, or "". The item may be nil.
func (s *Snapshot) Changed(item *model.Item) string {
	if item == nil {
		return ""
	}
	return s.changeDates[item.Repo]()(item)
}

// LoadDates reads the git history of all repositories in parallel. Call it before asking for the date of every item.
func (s *Snapshot) LoadDates() {
	parallel.Each(len(s.Repos), func(i int) { s.changeDates[s.Repos[i].Name]() })
}
