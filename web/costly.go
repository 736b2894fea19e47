package web

import (
	"context"
	"net"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/web/pages"
)

// costlyTimeout limits one review or proof, including the time that it waits for others to finish.
const costlyTimeout = time.Minute

var (
	errTooSlow = fiber.NewError(fiber.StatusServiceUnavailable,
		"the answer took longer than the limit of one minute; try again, or run skillatlas diff, fix or rename in a terminal")
	errHungUp = fiber.NewError(fiber.StatusRequestTimeout, "the connection was closed before the answer was ready")
)

// queueForConnection returns the function that runs costly work for the client on a connection. The work is cancelled when that client
// hangs up, because an open page abandons its request, and sends a new one, each time a file changes.
func (s *server) queueForConnection(conn net.Conn) pages.QueueFunc {
	return func(ctx context.Context, work func(context.Context) error) error {
		ctx, release := context.WithTimeoutCause(ctx, costlyTimeout, errTooSlow)
		defer release()
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		if watched, ok := conn.(*disconnectAwareConn); ok {
			defer watched.onDisconnect(func() { cancel(errHungUp) })()
		}
		err := s.queue.Do(ctx, work)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
}

// newCostlyEndpoint makes a GET endpoint whose answers wait for their turn.
func newCostlyEndpoint[Q, R any](path, summary string, answer answerFunc[Q, R]) apiEndpoint {
	return newRequestAwareEndpoint(path, summary, func(r *apiRequest, query Q) (R, error) {
		return pages.AnswerInTurn(r.c.UserContext(), r.site, query, answer)
	})
}
