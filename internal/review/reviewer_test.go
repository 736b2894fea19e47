package review

import (
	"context"
	"errors"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/drafts"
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
	running, stop := context.WithCancel(t.Context())
	entered, ended := make(chan struct{}), make(chan error)
	reviewer := NewReviewer(func(side *index.Snapshot, item *model.Item) drafts.DraftCheck {
		select {
		case entered <- struct{}{}:
			<-running.Done()
		case <-running.Done():
		}
		return drafts.CheckItem(side, item)
	})
	for range atOnce {
		go func() {
			_, err := reviewer.Review(running, s, Query{})
			ended <- err
		}()
		<-entered
	}
	if free := cap(reviewer.turns) - len(reviewer.turns); free != 0 {
		t.Errorf("%d more reviews could start", free)
	}
	waiting, leave := context.WithCancel(t.Context())
	leave()
	if _, err := reviewer.Review(waiting, s, Query{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a waiting review ended with %v", err)
	}
	stop()
	for range atOnce {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("a running review ended with %v", err)
		}
	}
	if answer, err := reviewer.Review(t.Context(), s, Query{Only: "added"}); err != nil || answer.Total != 1 || answer.Severity == "" {
		t.Errorf("the next review gave %+v, %v", answer, err)
	}
}
