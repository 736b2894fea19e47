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

// Analysis holds the competing pairs of items and the groups of copies that Analyze found. It is safe for concurrent use.
type Analysis struct {
	// Overlaps lists the pairs of items that compete for the same requests, the worst first: by level, then scope, then score.
	Overlaps []model.Overlap
	// Families lists the sets of copies, the largest first.
	Families []model.Family

	params *Parameters
	// prepare fills the fields below, once. If the results above were loaded from disk, it runs only when a question needs those fields.
	prepare func()
	repos   []*repoAnalysis
	byID    map[string]*weightedItem
	// family maps each item to a number that all copies of the item share. An item without copies has a number of its own.
	family map[*weightedItem]int
	// numbers holds, in the order of the items, the number that each item shares with its copies.
	numbers []int
	// across holds, for each distinct item, the competing items in other repositories, with the most similar first.
	across [][]scoredPair
}

// Match is an existing item that resembles a draft of a new item.
type Match struct {
	ID    string
	Score float64
	// Level says how serious the overlap is. It is empty if the score is below NearFrom.
	Level model.Level
}

// Analyze compares the items of all repositories. The cache may be nil.
func Analyze(items []*model.Item, contexts []*model.Context, cache *Cache) *Analysis {
	if cache == nil {
		cache = NewCache("")
	}
	in := analysisInput{comparableItems(items), slices.Clone(contexts)}
	a := &Analysis{params: &cache.params}
	a.prepare = sync.OnceFunc(func() { cache.computeTermWeights(a, in.items) })
	saved := cache.loadResults(in)
	if saved != nil {
		a.Overlaps, a.Families = saved.overlaps, listFamilies(in.items, saved.families)
	} else {
		a.prepare()
		parallel.Do(
			func() { a.Overlaps = a.listOverlaps(contexts) },
			func() { a.Families = listFamilies(in.items, a.numbers) },
		)
	}
	cache.latest.Store(&completedAnalysis{analysisInput: in, Analysis: a, fromDisk: saved != nil})
	return a
}

// Analyze is like the function Analyze without a cache, but it uses these parameters instead of the defaults.
func (params Parameters) Analyze(items []*model.Item, contexts []*model.Context) *Analysis {
	cache := NewCache("")
	cache.params = params
	return Analyze(items, contexts, cache)
}

// comparableItems returns the items that can compete with or be copies of other items, sorted by repository and path.
func comparableItems(items []*model.Item) []*model.Item {
	items = slices.DeleteFunc(slices.Clone(items), func(it *model.Item) bool { return !it.Kind.Callable() && it.Kind != model.Rule })
	slices.SortFunc(items, func(a, b *model.Item) int {
		return cmp.Or(strings.Compare(a.Repo, b.Repo), strings.Compare(a.Path, b.Path), strings.Compare(a.ID, b.ID))
	})
	return items
}
