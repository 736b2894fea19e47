package index

import (
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
)

// calendar dates the items of each repository, on first use. It is no Derived
// value, since a commit changes the dates and leaves the content as it is.
type calendar map[string]func() func(*model.Item) string

func newCalendar(repos []*reading.Repo) calendar {
	c := make(calendar, len(repos))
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
	return s.calendar[item.Repo]()(item)
}

// LoadDates reads the histories side by side, for a caller that will ask about every item.
func (s *Snapshot) LoadDates() {
	parallel.Each(len(s.Repos), func(i int) { s.calendar[s.Repos[i].Name]() })
}
