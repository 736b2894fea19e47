package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// duplicateFrom is the share of their text that two duplicates have in common.
	duplicateFrom = 0.7
	// From a share of variantFrom, two items are duplicates even if one name adds a word. From verbatimFrom, their names do not matter.
	variantFrom  = 0.9
	verbatimFrom = 0.98
	// Equal bodies prove nothing if they are shorter than shortestBody bytes, since the frontmatter may be what matters.
	shortestBody = 120
	// A line is ignored if it is shorter than shortestLine bytes, or if more than mostHolders items have it.
	shortestLine = 12
	mostHolders  = 12
)

// duplicatePair is two items with nearly the same body. share is the fraction of text that they have in common.
type duplicatePair struct {
	a, b  *model.Item
	share float64
}

// linesOf maps the hash of each line of a body to its length.
func linesOf(body string) (lines map[uint64]int, size int) {
	lines = map[uint64]int{}
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if len(line) < shortestLine {
			continue
		}
		if sum := xxhash.Sum64String(line); lines[sum] == 0 {
			lines[sum], size = len(line), size+len(line)
		}
	}
	return lines, size
}

// sharedText returns the fraction of the longer body that the other body has too.
func sharedText(a, b *model.Item) float64 {
	first, firstSize := linesOf(a.Body)
	second, secondSize := linesOf(b.Body)
	shared := 0
	for line := range first {
		shared += second[line]
	}
	return float64(shared) / float64(max(firstSize, secondSize, 1))
}

// duplicates finds the items that load together and have nearly the same body. Unlike the comparison of descriptions, this
// also covers items that only the user can start.
func (p *planner) duplicates() (found []duplicatePair) {
	type holder struct {
		item *model.Item
		size int
	}
	var all []holder
	holders := map[uint64][]int{}
	for _, item := range p.Items {
		if !item.Kind.Callable() || item.Aside != "" || len(p.sessions.of[item]) == 0 {
			continue
		}
		lines, size := linesOf(item.Body)
		shared := map[int]int{}
		for line, length := range lines {
			if earlier := holders[line]; len(earlier) < mostHolders {
				for _, other := range earlier {
					shared[other] += length
				}
				holders[line] = append(earlier, len(all))
			}
		}
		var own []duplicatePair
		for at, length := range shared {
			other := all[at]
			if share := float64(length) / float64(max(size, other.size)); share >= duplicateFrom && p.sessions.together(item, other.item) {
				own = append(own, duplicatePair{other.item, item, share})
			}
		}
		slices.SortFunc(own, func(x, y duplicatePair) int { return cmp.Compare(x.a.ID, y.a.ID) })
		all, found = append(all, holder{item, size}), append(found, own...)
	}
	return found
}
