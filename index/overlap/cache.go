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
	diskCache
	params Parameters
	latest atomic.Pointer[completedAnalysis]

	mu    sync.Mutex
	repos map[string]*repoAnalysis
	// across caches the latest search for similar items across different repositories.
	across *neighbourSearch
}

// NewCache returns an empty cache, which Save writes to the given folder. With "" as the folder, nothing is saved.
func NewCache(dir string) *Cache {
	return &Cache{diskCache: diskCache{dir: dir}, params: DefaultParameters(), across: &neighbourSearch{}}
}

// computeTermWeights does the part of the analysis that depends only on the items' texts, and not on which items load together.
func (c *Cache) computeTermWeights(a *Analysis, items []*model.Item) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a.repos = c.analyzeChangedRepos(items)
	entries := make([]*weightedItem, 0, len(items))
	for _, r := range a.repos {
		entries = append(entries, r.entries...)
	}
	if len(a.repos) == 1 {
		a.numbers = a.repos[0].families
	} else {
		a.numbers = groupCopiesIntoFamilies(entries)
	}
	a.byID, a.family = make(map[string]*weightedItem, len(items)), make(map[*weightedItem]int, len(items))
	for i, e := range entries {
		a.byID[e.item.ID], a.family[e] = e, a.numbers[i]
	}
	a.across = c.findRivalsAcrossRepos(a)
}

// analyzeChangedRepos analyzes each repository whose items have changed, and reuses the others. The items must be sorted by repository.
func (c *Cache) analyzeChangedRepos(items []*model.Item) []*repoAnalysis {
	var groups [][]*model.Item
	for len(items) > 0 {
		end := 1
		for end < len(items) && items[end].Repo == items[0].Repo {
			end++
		}
		groups, items = append(groups, items[:end]), items[end:]
	}
	repos, saved := make([]*repoAnalysis, len(groups)), c.loadProfiles()
	parallel.Each(len(groups), func(i int) {
		before := cmp.Or(c.repos[groups[i][0].Repo], emptyRepoAnalysis(&c.params))
		if slices.EqualFunc(before.entries, groups[i], func(e *weightedItem, it *model.Item) bool { return e.item == it }) {
			repos[i] = before
		} else {
			repos[i] = analyzeRepo(c.params.readEntries(groups[i], before.entries, saved), before)
		}
	})
	c.repos = map[string]*repoAnalysis{}
	for i, r := range repos {
		c.repos[groups[i][0].Repo] = r
	}
	return repos
}

func (c *Cache) findRivalsAcrossRepos(a *Analysis) [][]scoredPair {
	var entries []*weightedItem
	var families []int
	if len(a.repos) > 1 {
		for _, r := range a.repos {
			for _, e := range r.distinct {
				entries, families = append(entries, e), append(families, a.family[e])
			}
		}
	}
	search := findNeighbours(c.across, entries, families, 2*acrossRivals, func(e, other *weightedItem) bool { return e.repo != other.repo })
	rivals := search.findCompetingPairs(c.across)
	c.across = search
	return rivals
}
