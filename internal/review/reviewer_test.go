package review

import (
	"context"
	"errors"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
)

func TestReviewsTakeTurnsAndEndWithTheirRequest(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s, err := index.Build(t.Context(), index.Options{Sources: sources})
	if err != nil {
		t.Fatal(err)
	}
	reviewer := NewReviewer()
	for range maxConcurrent {
		reviewer.running <- struct{}{}
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := reviewer.Review(ended, s, Query{}); !errors.Is(err, context.Canceled) || len(reviewer.running) != maxConcurrent {
		t.Errorf("a waiting review ended with %v, and left %d turns taken", err, len(reviewer.running))
	}
	<-reviewer.running
	revisions, err := ReadRevisions(t.Context(), s, Query{}.RepoIn(s), "", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Of(ended, revisions); !errors.Is(err, context.Canceled) {
		t.Errorf("a running review ended with %v", err)
	}
	if answer, err := reviewer.Review(t.Context(), s, Query{Only: "added"}); err != nil || answer.Total != 1 || answer.Severity == "" {
		t.Errorf("the next review gave %+v, %v", answer, err)
	}
	if len(reviewer.running) != maxConcurrent-1 {
		t.Error("a finished review kept its turn")
	}
}
