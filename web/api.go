package web

import (
	"context"
	"net/url"
	"reflect"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/web/pages"
)

// request is one request to the API.
type request struct {
	*server
	c *fiber.Ctx
	// site holds the snapshot that answers the whole request.
	site   pages.Site
	values url.Values
}

// endpoint is one route of the API, with everything that its OpenAPI description needs.
type endpoint struct {
	method, path, summary string
	parameters            []question.Parameter
	// requestType and responseType are the Go types of its JSON bodies. Either may be nil.
	requestType, responseType reflect.Type
	// otherMedia lists the media types, other than JSON, in which it can answer.
	otherMedia []string
	handle     func(*request) error
}

// answerer is the signature of the Answer method of a job's query, written as a method expression such as plan.Query.Answer.
type answerer[Q, R any] = func(Q, context.Context, *index.Snapshot) (R, error)

// get makes an endpoint that answers a query in JSON. The tags of Q give its parameters.
func get[Q, R any](path, summary string, answer answerer[Q, R]) endpoint {
	return getWith(path, summary, func(r *request, query Q) (R, error) { return answer(query, r.c.UserContext(), r.site.Snapshot) })
}

// getByID is get for a question that needs only the id in the path.
func getByID[R any](path, summary string, answer func(*index.Snapshot, string) (R, error)) endpoint {
	return getWith(path, summary, func(r *request, query question.ByID) (R, error) { return answer(r.site.Snapshot, query.ID) })
}

// getAll is get for a question that has no parameters and cannot fail.
func getAll[R any](path, summary string, answer func(*index.Snapshot) R) endpoint {
	return getWith(path, summary, func(r *request, _ question.NoParameters) (R, error) { return answer(r.site.Snapshot), nil })
}

// getWith is get for an answer that needs more of the request than its snapshot.
func getWith[Q, R any](path, summary string, answer func(*request, Q) (R, error)) endpoint {
	e := route(path, summary, func(r *request, query Q) error {
		result, err := answer(r, query)
		if err != nil {
			return err
		}
		return r.c.JSON(result)
	})
	e.responseType = reflect.TypeFor[R]()
	return e
}

// route makes an endpoint whose handler writes its own response, in JSON or in one of otherMedia.
func route[Q any](path, summary string, handle func(*request, Q) error, otherMedia ...string) endpoint {
	return endpoint{
		method: fiber.MethodGet, path: path, summary: summary, parameters: question.Parameters[Q](), otherMedia: otherMedia,
		handle: func(r *request) error {
			query, err := bind[Q](r)
			if err != nil {
				return err
			}
			if !r.site.Progress.Read {
				return errStillReading
			}
			return handle(r, query)
		},
	}
}

func bind[Q any](r *request) (Q, error) { return question.Bind[Q](r.c.Params("id"), r.values) }

func (s *server) routeAPI(app *fiber.App) {
	for _, e := range endpoints() {
		app.Add(e.method, e.path, func(c *fiber.Ctx) error {
			return e.handle(&request{server: s, c: c, site: s.site(c), values: question.Clean(query(c))})
		})
	}
}
