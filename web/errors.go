package web

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/web/pages"
)

// apiError is the JSON body of every error response under /api.
type apiError struct {
	Error errorDetail `json:"error"`
}

type errorDetail struct {
	Status  int    `json:"status"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

var errStillReading = fiber.NewError(fiber.StatusServiceUnavailable, "the sources are still being read; try again in a moment")

const internalError = "skillatlas failed on this request; the server's log has the cause"

// recoverPanic must be deferred. It recovers from a panic, logs the panic and passes an error to the callback, so that only one request
// fails.
func recoverPanic(then func(error)) {
	if cause := recover(); cause != nil {
		log.Printf("panic: %q\n%s", fmt.Sprint(cause), debug.Stack())
		then(errors.New("it panicked"))
	}
}

// streamResponseBody sends a response body piece by piece. fasthttp calls write on another goroutine, after the handler has returned.
func streamResponseBody(c *fiber.Ctx, write func(*bufio.Writer)) {
	c.Context().SetBodyStreamWriter(func(w *bufio.Writer) {
		defer recoverPanic(func(error) {})
		write(w)
	})
}

// statusAndMessage returns the HTTP status of an error, and a message that is safe to show to the client.
func statusAndMessage(err error) (status int, message string) {
	known, isHTTP := errors.AsType[*fiber.Error](err)
	switch {
	case errors.Is(err, question.ErrNotFound):
		return fiber.StatusNotFound, err.Error()
	case errors.Is(err, question.ErrInvalid):
		return fiber.StatusBadRequest, err.Error()
	case !isHTTP:
		log.Printf("request failed: %q", err.Error())
		return fiber.StatusInternalServerError, internalError
	case known.Code == fiber.StatusNotFound:
		return known.Code, pages.NothingHere
	case known.Code == fiber.StatusRequestEntityTooLarge:
		return known.Code, fmt.Sprintf("the request is larger than the limit of %d MiB", maxBodySize>>20)
	case known.Code == fiber.StatusRequestHeaderFieldsTooLarge:
		return known.Code, fmt.Sprintf("the address and headers are larger than the limit of %d KiB", maxHeaderSize>>10)
	}
	return known.Code, known.Message
}

// handleError is Fiber's error handler. It also gets the errors that occur before any handler runs, such as a body that is too large.
func (s *server) handleError(c *fiber.Ctx, err error) error {
	status, message := statusAndMessage(err)
	c.Response().Reset()
	setSecurityHeaders(&c.Response().Header)
	c.Status(status)
	if status == fiber.StatusUnauthorized {
		c.Set(fiber.HeaderWWWAuthenticate, `Basic realm="skillatlas", charset="UTF-8"`)
	}
	title := strings.ToLower(http.StatusText(status))
	switch {
	case strings.HasPrefix(c.Path(), link.APIRoot):
		return c.JSON(apiError{errorDetail{status, strings.ReplaceAll(title, " ", "_"), message}})
	case s.checkAccess(c) != nil:
		// The HTML error page lists the repositories, so a client that is not allowed in gets plain text.
		return c.SendString(message + "\n")
	default:
		return renderHTML(c, s.currentSite(c).Failure(pages.Request{Path: c.Path(), Query: queryParameters(c)}, title, message))
	}
}
