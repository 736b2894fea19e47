package index

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestSearchAndRespondShareAbbreviations(t *testing.T) {
	live, s := liveOf(t, skillFile("books", "Closes the ledger.", "", "")+skillFile("audit", "Audits the GL.", "", "")+
		skillFile("merge", "Merges a pull request.", "", "")+fileAt(".skillatlas.yaml", "version: 1\nabbreviations: {gl: ledger}"))
	for request, want := range map[string]map[string]string{
		"gl":     {"books": "ledger", "audit": "GL"},
		"ledger": {"books": "ledger", "audit": "GL"},
		"PR":     {"merge": "pull request"},
	} {
		results, err := live.Search(t.Context(), s, model.Query{Text: request})
		must(t, err)
		equal(t, request+": hits", len(results.Hits), len(want))
		for _, hit := range results.Hits {
			equal(t, request+": marked in the hit "+hit.Name, markedIn(hit.Snippet), want[hit.Name])
		}
		answer, err := s.Respond(request, "")
		must(t, err)
		equal(t, request+": candidates", len(answer.Candidates), len(want))
		for _, candidate := range answer.Candidates {
			equal(t, request+": marked in the candidate "+candidate.Name, markedIn(candidate.Text), want[candidate.Name])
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
