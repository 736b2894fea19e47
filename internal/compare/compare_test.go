package compare_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/compare"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestCompareCountsEqualTheirLists(t *testing.T) {
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	s, err := index.Build(t.Context(), index.Options{Sources: sources})
	testenv.Must(t, err)
	comparison, err := compare.Items(s, nil)
	testenv.Must(t, err)
	counted := 0
	for _, row := range comparison.Rows {
		for _, cell := range row.Cells {
			for _, use := range cell.Uses {
				filters := map[string][]string{"kind": {string(cell.Kind)}}
				if use.Key != "" {
					filters["uses"] = []string{use.Key}
				}
				results, err := s.Search(context.Background(), index.SearchQuery{Filters: filters})
				testenv.Must(t, err)
				testenv.Equal(t, fmt.Sprint(filters), use.Count, results.Total)
				counted += use.Count
			}
		}
	}
	testenv.Equal(t, "something was counted", counted > 0, true)
}

func TestCompareTakesUpToFourDifferentItems(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Invoices+testenv.TimeAgent+testenv.Skill("refund", "Refunds an order.", "Ask the gateway.")+
		testenv.Skill("ship", "Ships an order.", "Print the label.")+testenv.Command("close", "Closes the month."))
	var ids []string
	for _, item := range s.Items {
		ids = append(ids, item.ID)
	}
	comparison, err := compare.Items(s, append(ids[:4:4], ids[0]))
	testenv.Must(t, err)
	testenv.Equal(t, "items", len(comparison.Items), 4)
	_, err = compare.Items(s, ids)
	testenv.Equal(t, "five are invalid", errors.Is(err, question.ErrInvalid), true)
	_, err = compare.Items(s, []string{"gone"})
	testenv.Equal(t, "an unknown id is not found", errors.Is(err, question.ErrNotFound), true)
}
