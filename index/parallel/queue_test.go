package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestTasksTakeTurnsAndEndWithTheirRequest(t *testing.T) {
	queue, ran := make(Queue, 1), false
	ended, end := context.WithCancel(t.Context())
	end()
	err := queue.Do(t.Context(), func(context.Context) error {
		return queue.Do(ended, func(context.Context) error { ran = true; return nil })
	})
	if !errors.Is(err, context.Canceled) || ran || len(queue) != 0 {
		t.Errorf("a waiting task ended with %v, ran: %t, and %d turns are still taken", err, ran, len(queue))
	}
}
