package index

import (
	"errors"
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
)

func TestCompareCountsEqualTheirLists(t *testing.T) {
	sources, err := demo.Extract(t.TempDir())
	must(t, err)
	s, err := Build(t.Context(), Options{Sources: sources})
	must(t, err)
	comparison, err := s.Compare(nil)
	must(t, err)
	counted := 0
	for _, row := range comparison.Rows {
		for _, cell := range row.Cells {
			for _, use := range cell.Uses {
				filters := map[string][]string{"kind": {string(cell.Kind)}}
				if use.Key != "" {
					filters["uses"] = []string{use.Key}
				}
				results, err := s.Search(model.Query{Filters: filters})
				must(t, err)
				equal(t, fmt.Sprint(filters), use.Count, results.Total)
				counted += use.Count
			}
		}
	}
	equal(t, "something was counted", counted > 0, true)
}

func TestCompareTakesUpToFourDifferentItems(t *testing.T) {
	s := snapshotOf(t, shop, depot)
	var ids []string
	for _, item := range s.Items {
		ids = append(ids, item.ID)
	}
	comparison, err := s.Compare(append(ids[:4:4], ids[0]))
	must(t, err)
	equal(t, "items", len(comparison.Items), 4)
	_, err = s.Compare(ids)
	equal(t, "five are invalid", errors.Is(err, ErrInvalid), true)
	_, err = s.Compare([]string{"gone"})
	equal(t, "an unknown id is not found", errors.Is(err, ErrNotFound), true)
}
