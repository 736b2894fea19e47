package parallel

import "context"

// Queue lets a few costly tasks run at once, while the others wait. Its capacity is their number.
type Queue chan struct{}

// NewQueue returns a queue for tasks that build snapshots of their own, of which memory allows only a few.
func NewQueue() Queue { return make(Queue, 2) }

// Do waits for its turn and then runs work, unless ctx ends first.
func (q Queue) Do(ctx context.Context, work func(context.Context) error) error {
	select {
	case q <- struct{}{}:
		defer func() { <-q }()
		return work(ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
