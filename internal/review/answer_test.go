package review

import (
	"context"
	"errors"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
)

func TestAReviewEndsWithItsRequest(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s, err := index.Build(t.Context(), index.Options{Sources: sources})
	if err != nil {
		t.Fatal(err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	revisions, err := ReadRevisions(t.Context(), s, Query{}.RepoIn(s), "", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Of(ended, revisions); !errors.Is(err, context.Canceled) {
		t.Errorf("a running review ended with %v", err)
	}
	if answer, err := (Query{Only: "added"}).Answer(t.Context(), s); err != nil || answer.Total != 1 || answer.Severity == "" {
		t.Errorf("the next review gave %+v, %v", answer, err)
	}
}
