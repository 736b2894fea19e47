package index

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
)

var useOrders = map[string]func(a, b ItemUse) int{
	MostUsed:  func(a, b ItemUse) int { return b.Count - a.Count },
	LeastUsed: func(a, b ItemUse) int { return cmp.Or(a.Count-b.Count, compareTrueFirst(a.Unused, b.Unused)) },
	LastUsed:  func(a, b ItemUse) int { return cmp.Or(cmp.Compare(b.Last, a.Last), b.Count-a.Count) },
}

func compareTrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// sortHits puts hits in the order that was asked for, with a stable sort. In an order by use, items whose use is unknown come last.
func sortHits(s *Snapshot, hits []search.Hit, order string) error {
	compare, byUse := useOrders[order]
	if !byUse {
		return sortByAge(s, hits, order)
	} else if s.Records() == nil {
		return question.Invalid("sorting by use needs records of use, which --usage names")
	}
	slices.SortStableFunc(hits, func(x, y search.Hit) int {
		a, b := s.Use(x.ID), s.Use(y.ID)
		return cmp.Or(compareTrueFirst(a.Known, b.Known), compare(a, b))
	})
	return nil
}
