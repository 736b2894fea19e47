package index

import (
	"os"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// The sample is a repository as a user stored it, and must never be regenerated.
// Its two items share no word, so only the verdict can list them.
func TestVerdictsOfVersion1StillApply(t *testing.T) {
	archive, err := os.ReadFile("testdata/verdicts-v1.txtar")
	if err != nil {
		t.Fatal(err)
	}
	repos, err := reading.All(t.Context(), reading.Options{Sources: []string{testenv.Repo(t, string(archive))}})
	if err != nil {
		t.Fatal(err)
	}
	s := newSnapshot(repos, nil)
	if len(s.Overlaps) != 1 || s.Overlaps[0].Level != model.Conflict || s.Overlaps[0].Scope != model.SameContext {
		t.Fatalf("got %+v", s.Overlaps)
	}
	want := model.Judged{
		Verdict: model.RuledConflict, Reason: "Both tell the time.", By: "a model", Request: "What time is it?",
		Fix: "Converts between time zones.", FixFor: s.ItemAt(repos[0].Name, ".claude/agents/clock.md").ID,
	}
	if got := *s.Overlaps[0].Judged; got != want {
		t.Errorf("got %+v", got)
	}
}
