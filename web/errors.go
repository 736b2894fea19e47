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

// apiError is the one shape of every error on /api.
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

// contain, when deferred, logs a panic and keeps it to its request.
func contain(then func(error)) {
	if cause := recover(); cause != nil {
		log.Printf("panic: %q\n%s", fmt.Sprint(cause), debug.Stack())
		then(errors.New("it panicked"))
	}
}

// stream writes a body after its handler has returned, on a goroutine of its own.
func stream(c *fiber.Ctx, write func(*bufio.Writer)) {
	c.Context().SetBodyStreamWriter(func(w *bufio.Writer) {
		defer contain(func(error) {})
		write(w)
	})
}

// describe maps an error to its status, and to a message fit for the asker.
func describe(err error) (status int, message string) {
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

// fail answers every error, including those from before any handler ran.
func (s *server) fail(c *fiber.Ctx, err error) error {
	status, message := describe(err)
	c.Response().Reset()
	setSecurityHeaders(&c.Response().Header)
	c.Status(status)
	if status == fiber.StatusUnauthorized {
		c.Set(fiber.HeaderWWWAuthenticate, `Basic realm="skillatlas", charset="UTF-8"`)
	}
	switch title := strings.ToLower(http.StatusText(status)); {
	case strings.HasPrefix(c.Path(), link.APIRoot):
		return c.JSON(apiError{errorDetail{status, strings.ReplaceAll(title, " ", "_"), message}})
	case s.admit(c) != nil:
		// The page's frame names the sources, which a stranger must not learn.
		return c.SendString(message + "\n")
	default:
		return render(c, s.site(c).Failure(pages.Request{Path: c.Path(), Query: query(c)}, title, message))
	}
}
