package index_test

import (
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

func TestSearchAndRespondShareAbbreviations(t *testing.T) {
	_, s := indextest.Live(t, testenv.Skill("books", "Closes the ledger.", "", "")+testenv.Skill("audit", "Audits the GL.", "", "")+
		testenv.Skill("merge", "Merges a pull request.", "", "")+testenv.File(".skillatlas.yaml", "version: 1\nabbreviations: {gl: ledger}"))
	for request, want := range map[string]map[string]string{
		"gl":     {"books": "ledger", "audit": "GL"},
		"ledger": {"books": "ledger", "audit": "GL"},
		"PR":     {"merge": "pull request"},
	} {
		results, err := s.Search(t.Context(), index.SearchQuery{Text: request})
		testenv.Must(t, err)
		testenv.Equal(t, request+": hits", len(results.Hits), len(want))
		for _, hit := range results.Hits {
			testenv.Equal(t, request+": marked in the hit "+hit.Name, markedIn(hit.Snippet), want[hit.Name])
		}
		answer, err := triggers.Respond(s, request, "")
		testenv.Must(t, err)
		testenv.Equal(t, request+": candidates", len(answer.Candidates), len(want))
		for _, candidate := range answer.Candidates {
			testenv.Equal(t, request+": marked in the candidate "+candidate.Name, markedIn(candidate.Text), want[candidate.Name])
		}
	}
}

func markedIn(spans model.Marked) (marked string) {
	for _, span := range spans {
		if span.Marked {
			marked += span.Text
		}
	}
	return marked
}
