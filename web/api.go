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

// apiRequest is one request to the API.
type apiRequest struct {
	*server
	c *fiber.Ctx
	// site holds the snapshot that answers the whole request.
	site   pages.Site
	values url.Values
}

// apiEndpoint is one route of the API, with everything that its OpenAPI description needs.
type apiEndpoint struct {
	method, path, summary string
	parameters            []question.Parameter
	// requestType and responseType are the Go types of the endpoint's JSON request and response bodies. Either may be nil.
	requestType, responseType reflect.Type
	// otherMedia lists the media types other than JSON in which the endpoint can respond.
	otherMedia []string
	handle     func(*apiRequest) error
}

// answerFunc is the type of a query's Answer method when the method is written as a method expression, such as plan.Query.Answer.
type answerFunc[Q, R any] = func(Q, context.Context, *index.Snapshot) (R, error)

// newGetEndpoint makes a GET endpoint that answers a query in JSON. The struct tags of the query type Q define the endpoint's parameters.
func newGetEndpoint[Q, R any](path, summary string, answer answerFunc[Q, R]) apiEndpoint {
	return newRequestAwareEndpoint(path, summary, func(r *apiRequest, query Q) (R, error) {
		return answer(query, r.c.UserContext(), r.site.Snapshot)
	})
}

// newGetByIDEndpoint makes a GET endpoint whose only parameter is the id in the URL's path.
func newGetByIDEndpoint[R any](path, summary string, answer func(*index.Snapshot, string) (R, error)) apiEndpoint {
	return newRequestAwareEndpoint(path, summary, func(r *apiRequest, query question.ByID) (R, error) {
		return answer(r.site.Snapshot, query.ID)
	})
}

// newParameterlessEndpoint makes a GET endpoint that has no parameters and cannot fail.
func newParameterlessEndpoint[R any](path, summary string, answer func(*index.Snapshot) R) apiEndpoint {
	return newRequestAwareEndpoint(path, summary, func(r *apiRequest, _ question.NoParameters) (R, error) {
		return answer(r.site.Snapshot), nil
	})
}

// newRequestAwareEndpoint makes a GET endpoint whose answer function receives the whole request, and not only the snapshot.
func newRequestAwareEndpoint[Q, R any](path, summary string, answer func(*apiRequest, Q) (R, error)) apiEndpoint {
	e := newRawEndpoint(path, summary, func(r *apiRequest, query Q) error {
		result, err := answer(r, query)
		if err != nil {
			return err
		}
		return r.c.JSON(result)
	})
	e.responseType = reflect.TypeFor[R]()
	return e
}

// newRawEndpoint makes an endpoint whose handler writes its own response, in JSON or in one of otherMedia.
func newRawEndpoint[Q any](path, summary string, handle func(*apiRequest, Q) error, otherMedia ...string) apiEndpoint {
	return apiEndpoint{
		method: fiber.MethodGet, path: path, summary: summary, parameters: question.Parameters[Q](), otherMedia: otherMedia,
		handle: func(r *apiRequest) error {
			query, err := parseQueryParameters[Q](r)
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

func parseQueryParameters[Q any](r *apiRequest) (Q, error) {
	return question.Bind[Q](r.c.Params("id"), r.values)
}

func (s *server) registerAPIRoutes(app *fiber.App) {
	for _, e := range allAPIEndpoints() {
		app.Add(e.method, e.path, func(c *fiber.Ctx) error {
			return e.handle(&apiRequest{server: s, c: c, site: s.currentSite(c), values: question.Clean(queryParameters(c))})
		})
	}
}
