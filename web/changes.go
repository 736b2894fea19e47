package web

import (
	"context"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/review"
)

// reviewTimeout includes the wait for a turn.
const reviewTimeout = time.Minute

var (
	errReviewTooSlow = fiber.NewError(fiber.StatusServiceUnavailable,
		"the review took longer than the limit of one minute; try again, or run skillatlas diff")
	errHungUp = fiber.NewError(fiber.StatusRequestTimeout, "the connection was closed before the review was done")
)

// Review ends with its request, since a live page drops one at each change of a file.
func (o outside) Review(ctx context.Context, s *index.Snapshot, query review.Query) (review.Answer, error) {
	ctx, release := context.WithTimeoutCause(ctx, reviewTimeout, errReviewTooSlow)
	defer release()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if conn, watched := o.conn.(*watchedConn); watched {
		defer conn.onHangUp(func() { cancel(errHungUp) })()
	}
	return o.reviewer.Review(ctx, s, query)
}

func (outside) RecentRevisions(ctx context.Context, s *index.Snapshot, repo string) review.RecentRevisions {
	return review.RecentOf(ctx, s.Repo(repo))
}
