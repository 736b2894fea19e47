package web

import (
	"context"
	"net"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/web/pages"
)

// reviewTimeout limits one review, including the time that it waits for other reviews to finish.
const reviewTimeout = time.Minute

var (
	errReviewTooSlow = fiber.NewError(fiber.StatusServiceUnavailable,
		"the review took longer than the limit of one minute; try again, or run skillatlas diff")
	errHungUp = fiber.NewError(fiber.StatusRequestTimeout, "the connection was closed before the review was done")
)

// reviewFuncForConnection returns the function that makes reviews for the client on a connection. A review is cancelled when that client
// hangs up, because an open page abandons its request, and sends a new one, each time a file changes.
func (s *server) reviewFuncForConnection(conn net.Conn) pages.ReviewFunc {
	return func(ctx context.Context, snapshot *index.Snapshot, query review.Query) (review.Answer, error) {
		ctx, release := context.WithTimeoutCause(ctx, reviewTimeout, errReviewTooSlow)
		defer release()
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		if watched, ok := conn.(*disconnectAwareConn); ok {
			defer watched.onDisconnect(func() { cancel(errHungUp) })()
		}
		return s.reviewer.Review(ctx, snapshot, query)
	}
}

func reviewChanges(r *apiRequest, query review.Query) (review.Answer, error) {
	return r.site.Review(r.c.UserContext(), r.site.Snapshot, query)
}
