package overlap

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// Cache saves work between calls of Analyze, and never changes their results.
// It holds only what the latest call used.
type Cache struct {
	disk
	params Parameters
	latest atomic.Pointer[analyzed]

	mu    sync.Mutex
	repos map[string]*repo
	// across is the latest search for neighbours in other repositories.
	across *neighbourSearch
}

// NewCache returns a cache that Save writes to a folder, unless that is "".
func NewCache(dir string) *Cache {
	return &Cache{disk: disk{dir: dir}, params: DefaultParameters(), across: &neighbourSearch{}}
}

// weigh does the part of an analysis that does not depend on contexts.
func (c *Cache) weigh(a *Analysis, items []*model.Item) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a.repos = c.reposOf(items)
	entries := make([]*entry, 0, len(items))
	for _, r := range a.repos {
		entries = append(entries, r.entries...)
	}
	if len(a.repos) == 1 {
		a.numbers = a.repos[0].families
	} else {
		a.numbers = numberFamilies(entries)
	}
	a.byID, a.family = make(map[string]*entry, len(items)), make(map[*entry]int, len(items))
	for i, e := range entries {
		a.byID[e.item.ID], a.family[e] = e, a.numbers[i]
	}
	a.across = c.searchAcross(a)
}

// reposOf analyzes each repository whose items have changed, and reuses the others. The items must be sorted by repository.
func (c *Cache) reposOf(items []*model.Item) []*repo {
	var groups [][]*model.Item
	for len(items) > 0 {
		end := 1
		for end < len(items) && items[end].Repo == items[0].Repo {
			end++
		}
		groups, items = append(groups, items[:end]), items[end:]
	}
	repos, saved := make([]*repo, len(groups)), c.savedProfiles()
	parallel.Each(len(groups), func(i int) {
		before := cmp.Or(c.repos[groups[i][0].Repo], emptyRepo(&c.params))
		if slices.EqualFunc(before.entries, groups[i], func(e *entry, it *model.Item) bool { return e.item == it }) {
			repos[i] = before
		} else {
			repos[i] = newRepo(c.params.readEntries(groups[i], before.entries, saved), before)
		}
	})
	c.repos = map[string]*repo{}
	for i, r := range repos {
		c.repos[groups[i][0].Repo] = r
	}
	return repos
}

func (c *Cache) searchAcross(a *Analysis) [][]pair {
	var entries []*entry
	var families []int
	if len(a.repos) > 1 {
		for _, r := range a.repos {
			for _, e := range r.distinct {
				entries, families = append(entries, e), append(families, a.family[e])
			}
		}
	}
	search := findNeighbours(c.across, entries, families, 2*acrossRivals, func(e, other *entry) bool { return e.repo != other.repo })
	rivals := search.rivals(c.across)
	c.across = search
	return rivals
}
