// Package overlap finds the descriptions that compete for the same requests,
// and the families of copies, which do not. See docs/overlap-method.md.
package overlap

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/model"
)

// Analysis is what Analyze found. It is safe for concurrent use.
type Analysis struct {
	// Overlaps lists the rival pairs, worst first: by level, scope, then score.
	Overlaps []model.Overlap
	// Families lists the sets of copies, the largest first.
	Families []model.Family
	// Broad gives the number of rivals of each item, by id, whose description
	// is so broad that it rivals many.
	Broad map[string]int

	repos []*repo
	byID  map[string]*entry
	// family numbers every entry. Copies share a number.
	family map[*entry]int
}

// Match is an item that is close to a draft or a request.
type Match struct {
	ID    string
	Score float64
	// Level is empty below NearFrom, and for a request.
	Level model.Level
}

// Cache saves work between calls of Analyze, and never changes their results.
// It holds only what the latest call used.
type Cache struct {
	mu    sync.Mutex
	repos map[string]*repo
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{} }

// Analyze compares the items of all repositories. The cache may be nil.
func Analyze(items []*model.Item, contexts []*model.Context, cache *Cache) *Analysis {
	if cache == nil {
		cache = NewCache()
	}
	a := &Analysis{repos: cache.read(items), byID: make(map[string]*entry, len(items)), family: make(map[*entry]int, len(items))}
	var entries []*entry
	for _, r := range a.repos {
		entries = append(entries, r.entries...)
	}
	numbers := numberFamilies(entries)
	for i, e := range entries {
		a.byID[e.item.ID], a.family[e] = e, numbers[i]
	}
	parallel.Do(
		func() { a.Overlaps = a.listOverlaps(contexts) },
		func() { a.Families = listFamilies(entries, numbers) },
	)
	a.Broad = a.findBroad()
	return a
}

// read returns the repositories of items by name, reusing the unchanged ones.
func (c *Cache) read(items []*model.Item) []*repo {
	c.mu.Lock()
	defer c.mu.Unlock()
	items = slices.DeleteFunc(slices.Clone(items), func(it *model.Item) bool {
		return !it.Kind.Callable() && it.Kind != model.Rule
	})
	slices.SortFunc(items, func(a, b *model.Item) int {
		return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.Path, b.Path), cmp.Compare(a.ID, b.ID))
	})
	var groups [][]*model.Item
	for len(items) > 0 {
		end := 1
		for end < len(items) && items[end].Repo == items[0].Repo {
			end++
		}
		groups, items = append(groups, items[:end]), items[end:]
	}
	repos := make([]*repo, len(groups))
	parallel.Each(len(groups), func(i int) { repos[i] = c.repoOf(groups[i]) })
	c.repos = map[string]*repo{}
	for i, r := range repos {
		c.repos[groups[i][0].Repo] = r
	}
	return repos
}

func (c *Cache) repoOf(items []*model.Item) *repo {
	before := c.repos[items[0].Repo]
	switch {
	case before == nil:
		return newRepo(readEntries(items, nil))
	case slices.EqualFunc(before.entries, items, func(e *entry, it *model.Item) bool { return e.item == it }):
		return before
	}
	return newRepo(readEntries(items, before.entries))
}
