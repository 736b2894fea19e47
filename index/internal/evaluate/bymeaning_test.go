package evaluate

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/ask/drafts"
	"github.com/skillatlas/skillatlas/index/internal/ask/rivals"
	"github.com/skillatlas/skillatlas/index/internal/meaning"
	"github.com/skillatlas/skillatlas/index/model"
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
	p.finder.Meaning = meaning.NewSpace(knowsBills{})
	must(t, p.finder.Meaning.Sync(t.Context(), p.snapshot.Items))
	const asked = "Rechnung schreiben"

	check, err := drafts.Check(p.snapshot, p.finder.Meaning, model.Draft{Text: asked})
	must(t, err)
	if near := check.Nearest; check.Verdict == model.Write || len(near) != 1 || near[0].Name != "invoice-writer" || !near[0].ByMeaning {
		t.Errorf("the draft gets %+v", check)
	}
	answer, err := rivals.Respond(p.snapshot, p.finder, asked, "")
	must(t, err)
	if found := answer.Candidates; len(found) != 1 || found[0].Name != "invoice-writer" || !found[0].ByMeaning {
		t.Errorf("the request gets %+v", found)
	}
}
