// Package overlap compares the texts of items. It finds rivals, whose descriptions compete for the same
// requests, and families, which are copies of one item. It also scores drafts and requests against the items.
// An item's listing is the description that the model sees when it chooses an item.
package overlap

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// Analysis is what Analyze found. It is safe for concurrent use.
type Analysis struct {
	// Overlaps lists the rival pairs, worst first: by level, scope, then score.
	Overlaps []model.Overlap
	// Families lists the sets of copies, the largest first.
	Families []model.Family

	params *Parameters
	// prepare fills the fields below, once. If the results above were loaded from disk, it runs only when a question needs those fields.
	prepare func()
	repos   []*repo
	byID    map[string]*entry
	// family gives the number of each entry's family. An entry without copies has a number of its own.
	family map[*entry]int
	// numbers holds the same numbers in the order of the items.
	numbers []int
	// across holds each distinct entry's rivals in other repositories, the nearest first.
	across [][]pair
}

// Match is an item that is close to a draft.
type Match struct {
	ID    string
	Score float64
	// Level is empty below NearFrom.
	Level model.Level
}

// Analyze compares the items of all repositories. The cache may be nil.
func Analyze(items []*model.Item, contexts []*model.Context, cache *Cache) *Analysis {
	if cache == nil {
		cache = NewCache("")
	}
	in := input{comparableItems(items), slices.Clone(contexts)}
	a := &Analysis{params: &cache.params}
	a.prepare = sync.OnceFunc(func() { cache.weigh(a, in.items) })
	saved := cache.savedResults(in)
	if saved != nil {
		a.Overlaps, a.Families = saved.overlaps, listFamilies(in.items, saved.families)
	} else {
		a.prepare()
		parallel.Do(
			func() { a.Overlaps = a.listOverlaps(contexts) },
			func() { a.Families = listFamilies(in.items, a.numbers) },
		)
	}
	cache.latest.Store(&analyzed{input: in, Analysis: a, fromDisk: saved != nil})
	return a
}

// Analyze is like the function Analyze without a cache, but it uses these parameters instead of the defaults.
func (params Parameters) Analyze(items []*model.Item, contexts []*model.Context) *Analysis {
	cache := NewCache("")
	cache.params = params
	return Analyze(items, contexts, cache)
}

// comparableItems returns the items that can have rivals or copies, by repository and path.
func comparableItems(items []*model.Item) []*model.Item {
	items = slices.DeleteFunc(slices.Clone(items), func(it *model.Item) bool { return !it.Kind.Callable() && it.Kind != model.Rule })
	slices.SortFunc(items, func(a, b *model.Item) int {
		return cmp.Or(strings.Compare(a.Repo, b.Repo), strings.Compare(a.Path, b.Path), strings.Compare(a.ID, b.ID))
	})
	return items
}
