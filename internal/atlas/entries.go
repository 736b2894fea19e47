package atlas

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
)

// entry is an item with what every map of a snapshot needs to know about it.
type entry struct {
	item       *model.Item
	repo, part *container
	// size is the item's share of the area, and rank is its position in the map's order.
	size, rank int
	// tokens is what the item adds to every conversation in its part.
	tokens int
	// health is an index into healthCategories.
	health int
}

// container is a repository, or a part of one.
type container struct {
	index.Part
	// size is the sum of its items' sizes, and firstRank is the rank of its first item.
	size, firstRank int
	// mainFolder is the folder below the part's own that holds most of its items. It is empty if there is none.
	mainFolder string
}

func (c *container) place() Place { return Place{Repo: c.Repo, Part: c.Context} }

func repoOf(c *cell) *container { return c.repo }
func partOf(c *cell) *container { return c.part }

// orderedEntries lists the items that have a size: the largest repository first, within it the largest part, and within that the largest
// item. An item that several parts hold is listed once, in the part where it loads most surely.
func orderedEntries(s *index.Snapshot, size Size) []entry {
	type key struct{ size Size }
	return index.Derived(s, key{size}, func() (entries []entry) {
		healthOf, tokens := healthOfItems(s), startupTokens(s)
		repos, parts := map[string]*container{}, map[string]*container{}
		for _, repo := range cachedParts(s, "") {
			repos[repo.Repo] = &container{Part: repo}
			for _, part := range cachedParts(s, repo.Repo) {
				parts[part.Context] = &container{Part: part}
			}
		}
		inFolder := map[[2]string]int{}
		for _, item := range s.ByName() {
			e := entry{item: item, repo: repos[item.Repo], size: 1, tokens: tokens[item], health: healthOf(item)}
			if size == ByTokens {
				e.size = e.tokens
			}
			if e.part = parts[s.PartOf(item)]; e.size > 0 {
				e.repo.size += e.size
				e.part.size += e.size
				entries = append(entries, e)
			}
			if folder, _, nested := strings.Cut(strings.TrimPrefix(item.Path, item.Root+"/"), "/"); nested {
				key := [2]string{e.part.Context, folder}
				if inFolder[key]++; 2*inFolder[key] > e.part.Items {
					e.part.mainFolder = path.Join(item.Root, folder) + "/"
				}
			}
		}
		slices.SortStableFunc(entries, func(a, b entry) int {
			return cmp.Or(largerFirst(a.repo, b.repo), largerFirst(a.part, b.part), b.size-a.size)
		})
		for i := len(entries) - 1; i >= 0; i-- {
			entries[i].rank, entries[i].repo.firstRank, entries[i].part.firstRank = i, i, i
		}
		return entries
	})
}

// entriesIn returns the entries of a repository or a part, which are neighbours in the map's order.
func entriesIn(s *index.Snapshot, size Size, whole Place) []entry {
	type key struct{ size Size }
	return index.Derived(s, key{size}, func() map[[2]string][]entry {
		entries := orderedEntries(s, size)
		runs := map[[2]string][]entry{{}: entries}
		for i, e := range entries {
			runs[[2]string{e.repo.Repo, ""}] = entries[e.repo.firstRank : i+1]
			runs[[2]string{e.repo.Repo, e.part.Context}] = entries[e.part.firstRank : i+1]
		}
		return runs
	})[[2]string{whole.Repo, whole.Part}]
}

// cachedParts is Snapshot.Parts, which counts all items at each call.
func cachedParts(s *index.Snapshot, repo string) []index.Part {
	type key struct{ repo string }
	return index.Derived(s, key{repo}, func() []index.Part { return s.Parts(repo) })
}

func largerFirst(a, b *container) int {
	if a == b {
		return 0
	}
	return cmp.Or(b.size-a.size, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Context, b.Context))
}

// startupTokens gives what each item adds to every conversation in its own part. An item that Claude Code does not load adds nothing.
func startupTokens(s *index.Snapshot) map[*model.Item]int {
	tokens := make(map[*model.Item]int, len(s.Items))
	for _, context := range s.Contexts {
		for i := range context.Members {
			if member := &context.Members[i]; member.Item.Placements[0].Context == context.ID && member.Status.Loads() {
				tokens[member.Item] = health.MemberTokens(context, member)
			}
		}
	}
	return tokens
}

// splitBy cuts cells into runs that share a repository or a part.
func splitBy(cells []*cell, containerOf func(*cell) *container) (runs [][]*cell) {
	start := 0
	for i := range cells {
		if i+1 == len(cells) || containerOf(cells[i+1]) != containerOf(cells[i]) {
			runs, start = append(runs, cells[start:i+1]), i+1
		}
	}
	return runs
}
