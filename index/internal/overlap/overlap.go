// Package overlap finds the descriptions that compete for the same requests,
// and the families of copies, which do not. See docs/overlap-method.md.
package overlap

import (
	"cmp"
	"slices"
	"sync"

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
	a := &Analysis{repos: cache.read(items), byID: map[string]*entry{}, family: map[*entry]int{}}
	var entries []*entry
	for _, r := range a.repos {
		entries = append(entries, r.entries...)
	}
	numbers := numberFamilies(entries)
	for i, e := range entries {
		a.byID[e.item.ID], a.family[e] = e, numbers[i]
	}
	a.Families = listFamilies(entries, numbers)
	a.Overlaps = a.listOverlaps(contexts)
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
	var repos []*repo
	kept := map[string]*repo{}
	for len(items) > 0 {
		name, end := items[0].Repo, 1
		for end < len(items) && items[end].Repo == name {
			end++
		}
		var before []*entry
		r := c.repos[name]
		if r != nil {
			before = r.entries
		}
		if !slices.EqualFunc(before, items[:end], func(e *entry, it *model.Item) bool { return e.item == it }) {
			r = newRepo(readEntries(items[:end], before))
		}
		repos, kept[name], items = append(repos, r), r, items[end:]
	}
	c.repos = kept
	return repos
}
