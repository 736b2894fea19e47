package browse

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/ask/uses"
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

var useOrders = map[string]func(a, b model.ItemUse) int{
	model.MostUsed:  func(a, b model.ItemUse) int { return b.Count - a.Count },
	model.LeastUsed: func(a, b model.ItemUse) int { return cmp.Or(a.Count-b.Count, trueFirst(a.Unused, b.Unused)) },
	model.LastUsed:  func(a, b model.ItemUse) int { return cmp.Or(cmp.Compare(b.Last, a.Last), b.Count-a.Count) },
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// sortHits keeps the order of equals. By use, it puts last what the records cannot show.
func sortHits(s *snapshot.Snapshot, hits []search.Hit, order string) error {
	compare, byUse := useOrders[order]
	if !byUse {
		return sortByAge(s, hits, order)
	} else if s.Records() == nil {
		return ask.Invalid("sorting by use needs records of use, which --usage names")
	}
	slices.SortStableFunc(hits, func(x, y search.Hit) int {
		a, b := uses.Of(s, x.ID), uses.Of(s, y.ID)
		return cmp.Or(trueFirst(a.Known, b.Known), compare(a, b))
	})
	return nil
}
