package index

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/meaning/encoder/encodertest"
	"github.com/skillatlas/skillatlas/index/model"
)

// settled starts a Live, and waits for its words and its vectors.
func settled(t *testing.T, options Options) (*Live, model.Progress, error) {
	t.Helper()
	live, err := Start(t.Context(), options)
	must(t, err)
	t.Cleanup(func() { must(t, live.Close()) })
	_, err = live.Wait(t.Context())
	must(t, err)
	err = live.WaitMeaning(t.Context())
	_, progress, _ := live.State()
	return live, progress, err
}

func TestVectorsAreMadeOnceAndFollowASave(t *testing.T) {
	options := Options{Sources: layOut(t, timeSkill+invoices), Model: encodertest.Model(t), CacheDir: t.TempDir()}
	_, cold, err := settled(t, options)
	must(t, err)
	options.Follow = true
	live, warm, err := settled(t, options)
	must(t, err)
	if cold.VectorsDone < 4 || warm.VectorsTotal != 0 || warm.Meaning != model.MeaningReady {
		t.Errorf("cold %+v, warm %+v", cold, warm)
	}
	must(t, os.WriteFile(filepath.Join(options.Sources[0], ".claude", "skills", "invoices", "SKILL.md"),
		[]byte("---\ndescription: Sends reminders.\n---\nQuery the billing ledger.\n"), 0o600))
	for {
		s, progress, changed := live.State()
		if s.Item(idOf(t, s, "invoices")).Description == "Sends reminders." && progress.Meaning == model.MeaningReady {
			results, err := live.Search(t.Context(), s, model.Query{Text: "reminders"})
			must(t, err)
			equal(t, "meaning", results.Meaning, model.MeaningReady)
			if progress.VectorsTotal >= cold.VectorsTotal/2 {
				t.Errorf("a new description called for %d vectors", progress.VectorsTotal)
			}
			return
		}
		<-changed
	}
}

func TestWordsAnswerWhenTheModelCannotBeUsed(t *testing.T) {
	live, progress, err := settled(t, Options{Sources: layOut(t, invoices), Model: t.TempDir()})
	contains(t, fmt.Sprint(err), "config.json is missing")
	contains(t, progress.ModelError, "config.json is missing")
	s, _, _ := live.State()
	results, err := live.Search(t.Context(), s, model.Query{Text: "invoices"})
	must(t, err)
	equal(t, "results", fmt.Sprint(results.Total, results.Meaning), "1off")
}
