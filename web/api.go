package web

import (
	"bufio"
	"cmp"
	"reflect"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/web/questions"
)

// request is one request to the API.
type request struct {
	questions.Request
	*server
	c *fiber.Ctx
	// read is false until the sources have been read once.
	read bool
}

// endpoint is one route of the API, with all that its description needs.
type endpoint struct {
	method, path, summary string
	parameters            []parameter
	// takes and gives are the types of its JSON bodies, where it has them.
	takes, gives reflect.Type
	// media lists the types of the answers that are not JSON.
	media  string
	handle func(*request) error
}

// parameter is a query parameter.
type parameter struct{ name, kind, meaning string }

var paging = []parameter{
	{"offset", "integer", "How many entries to skip."},
	{"limit", "integer", "How many entries to give, 200 at most."},
}

// get makes an endpoint that answers a question in JSON.
func get[T any](path, summary string, ask func(*request) (T, error), parameters ...parameter) endpoint {
	return endpoint{
		method: fiber.MethodGet, path: path, summary: summary, parameters: parameters, gives: reflect.TypeFor[T](),
		handle: func(r *request) error {
			if !r.read {
				return errStillReading
			}
			answer, err := ask(r)
			if err != nil {
				return err
			}
			return r.c.JSON(answer)
		},
	}
}

// post is get for a question that comes in the body, as JSON of the type In.
func post[In, T any](path, summary string, ask func(*request) (T, error), parameters ...parameter) endpoint {
	e := get(path, summary, ask, parameters...)
	e.method, e.takes = fiber.MethodPost, reflect.TypeFor[In]()
	return e
}

// drawn makes an endpoint that gives a flow as JSON, SVG or Mermaid.
func drawn(path, summary string, ask func(*request) (flow.Flow, error), parameters ...parameter) endpoint {
	e := get(path, summary, ask, append(parameters,
		parameter{"format", "string", "json (the default), svg or mermaid."},
		parameter{"view", "string", "graph (the default) or sequence, for svg and mermaid."})...)
	asJSON := e.handle
	e.media = "image/svg+xml text/plain"
	e.handle = func(r *request) error {
		format := questions.OneOf(&r.Request, "format", "json", diagram.SVG, diagram.Mermaid)
		view := questions.OneOf(&r.Request, "view", "graph", "sequence")
		if format == "" || format == "json" || !r.read {
			return asJSON(r)
		}
		flow, err := ask(r)
		if err != nil {
			return err
		}
		r.c.Type("txt", "utf-8")
		if format == diagram.SVG {
			// Shown from here, the policy would block the drawing's own styles.
			r.c.Attachment(cmp.Or(r.ID, "map") + ".svg")
		}
		return diagram.Export(r.c.UserContext(), r.c, flow, format, view == "sequence")
	}
	return e
}

func (s *server) routeAPI(app *fiber.App) {
	for _, e := range endpoints() {
		app.Add(e.method, e.path, func(c *fiber.Ctx) error {
			site := s.site(c)
			r := &request{server: s, c: c, read: site.Progress.Read, Request: questions.Request{
				Context: c.UserContext(), Snapshot: site.Snapshot, Outside: site.Outside,
				ID: c.Params("id"), Query: questions.Parameters(query(c)),
			}}
			err := e.handle(r)
			return cmp.Or(r.Mistake(), err)
		})
	}
}

func sendExport(r *request) error {
	if !r.read {
		return errStillReading
	}
	stream(r.c.Type("json"), func(w *bufio.Writer) {
		_ = r.Snapshot.Export(w) // it fails only when the client has gone
	})
	return nil
}

// sendSource gives any file as plain text, so that none can act as a page.
func sendSource(r *request) error {
	if !r.read {
		return errStillReading
	}
	text, err := r.Outside.ReadFile(r.Snapshot, r.ID, r.Text("path"))
	if err != nil {
		return err
	}
	return r.c.Type("txt", "utf-8").SendString(text)
}
