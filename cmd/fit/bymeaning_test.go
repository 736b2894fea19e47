package main

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// knowsBills stands in for a model that knows one subject in two languages, and nothing else.
type knowsBills struct{}

func (knowsBills) Encode(text string) []float32 {
	if strings.HasPrefix(text, "invoice writer") || strings.Contains(text, "Rechnung") {
		return []float32{1, 0}
	}
	return []float32{0, 1}
}

func TestADraftAndARequestAreMatchedByMeaningAlone(t *testing.T) {
	p := ownPool(t)
	finder := p.snapshot.Finder()
	finder.Meaning = embedding.New(knowsBills{})
	testenv.Must(t, finder.Meaning.Sync(t.Context(), p.snapshot.Items))
	p.snapshot = p.snapshot.WithFinder(finder)
	const asked = "Rechnung schreiben"

	check, err := drafts.Check(p.snapshot, drafts.Draft{Text: asked})
	testenv.Must(t, err)
	if near := check.Nearest; check.Verdict == drafts.Write || len(near) != 1 || near[0].Name != "invoice-writer" || !near[0].ByMeaning {
		t.Errorf("the draft gets %+v", check)
	}
	answer, err := triggers.Respond(p.snapshot, asked, "")
	testenv.Must(t, err)
	if found := answer.Candidates; len(found) != 1 || found[0].Name != "invoice-writer" || !found[0].ByMeaning {
		t.Errorf("the request gets %+v", found)
	}
}
