package mcp

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

func TestACallCarriesItsDoubtItsReasonAndItsRepeats(t *testing.T) {
	got := newCallOutput("a", "b", flow.Arrow{Evidence: model.Edge{
		Path: "a.md", Line: 3, Doubtful: true, Why: "in a table", Repeats: &[]model.Evidence{{Path: "more.md", Line: 9}},
	}})
	if !got.MayCall || got.Why != "in a table" || got.At != "a.md:3" || !slices.Equal(got.AgainAt, []string{"more.md:9"}) {
		t.Errorf("got %+v", got)
	}
}
