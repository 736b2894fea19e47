package index_test

import (
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestAQueryInAnotherScriptThanTheInventoryIsNoted(t *testing.T) {
	for description, want := range map[string]string{"Exports invoices.": "导出发票 kind:skill", "导出发票": "export invoices"} {
		_, s := indextest.Live(t, testenv.Skill("bills", description))
		for _, query := range []string{"导出发票 kind:skill", "export invoices"} {
			results, err := s.Search(t.Context(), index.SearchQuery{Text: query})
			testenv.Must(t, err)
			testenv.Equal(t, query+" among "+description, results.OtherLanguage, query == want)
		}
	}
}

func TestMatchingTellsOfACorrection(t *testing.T) {
	_, s := indextest.Live(t, testenv.Skill("bills", "Exports invoices."))
	ids, cause, err := s.Matching(t.Context(), index.SearchQuery{Text: "invocies"})
	testenv.Must(t, err)
	testenv.Equal(t, "matches", len(ids), 1)
	testenv.Equal(t, "cause", cause, "Search also read “invocies” as “invoices”.")
}
