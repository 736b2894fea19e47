package index_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding/encoder/encodertest"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

// settled starts a Live, and waits for its words and its vectors.
func settled(t *testing.T, options index.Options) (*index.Live, index.Progress, error) {
	t.Helper()
	live, err := index.Start(t.Context(), options)
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, live.Close()) })
	_, err = live.Wait(t.Context())
	testenv.Must(t, err)
	err = live.WaitMeaning(t.Context())
	_, progress, _ := live.State()
	return live, progress, err
}

func TestVectorsAreMadeOnceAndFollowASave(t *testing.T) {
	options := index.Options{Sources: testenv.Repos(t, testenv.TimeSkill+testenv.Invoices), Model: encodertest.Model(t), CacheDir: t.TempDir()}
	_, cold, err := settled(t, options)
	testenv.Must(t, err)
	options.Follow = true
	live, warm, err := settled(t, options)
	testenv.Must(t, err)
	if cold.VectorsDone < 4 || warm.VectorsTotal != 0 || warm.Meaning != index.MeaningReady {
		t.Errorf("cold %+v, warm %+v", cold, warm)
	}
	testenv.Must(t, os.WriteFile(filepath.Join(options.Sources[0], ".claude", "skills", "invoices", "SKILL.md"),
		[]byte("---\ndescription: Sends reminders.\n---\nQuery the billing ledger.\n"), 0o600))
	for {
		s, progress, changed := live.State()
		if s.Item(indextest.ID(t, s, "invoices")).Description == "Sends reminders." && progress.Meaning == index.MeaningReady {
			results, err := s.Search(t.Context(), index.SearchQuery{Text: "reminders"})
			testenv.Must(t, err)
			testenv.Equal(t, "meaning", results.Meaning, index.MeaningReady)
			if progress.VectorsTotal >= cold.VectorsTotal/2 {
				t.Errorf("a new description called for %d vectors", progress.VectorsTotal)
			}
			return
		}
		<-changed
	}
}

func TestWordsAnswerWhenTheModelCannotBeUsed(t *testing.T) {
	live, progress, err := settled(t, index.Options{Sources: testenv.Repos(t, testenv.Invoices), Model: t.TempDir()})
	testenv.Contains(t, fmt.Sprint(err), "config.json is missing")
	testenv.Contains(t, progress.ModelError, "config.json is missing")
	s, _, _ := live.State()
	results, err := s.Search(t.Context(), index.SearchQuery{Text: "invoices"})
	testenv.Must(t, err)
	testenv.Equal(t, "results", fmt.Sprint(results.Total, results.Meaning), "1off")
}
