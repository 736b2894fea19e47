package web

import (
	"bufio"
	"cmp"
	"reflect"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/vet"
	"github.com/skillatlas/skillatlas/views/diagram"
)

// This file holds the endpoints that answer with a file: a diagram, the plan, an item's source or the export.

// diagramOptions are the parameters that every endpoint for a flow has, beside those of its query.
type diagramOptions struct {
	Format diagram.Format `param:"format" doc:"json (the default), svg or mermaid."`
	View   string         `param:"view" doc:"graph (the default) or sequence, for svg and mermaid."`
}

// directionSuffixes keep the downloads of one item's diagrams apart.
var directionSuffixes = map[flow.Direction]string{flow.In: "-callers", flow.Both: "-calls-and-callers"}

// newDiagramEndpoint makes an endpoint that gives a flow as JSON, SVG or Mermaid.
func newDiagramEndpoint[Q any](path, summary string, answer answerFunc[Q, flow.Flow]) apiEndpoint {
	e := newRawEndpoint(path, summary, func(r *apiRequest, query Q) error {
		options, err := parseQueryParameters[diagramOptions](r)
		err = cmp.Or(err, question.OneOf("format", options.Format, "json", diagram.SVG, diagram.Mermaid),
			question.OneOf("view", options.View, "graph", "sequence"))
		if err != nil {
			return err
		}
		graph, err := answer(query, r.c.UserContext(), r.site.Snapshot)
		if err != nil {
			return err
		}
		if options.Format == "" || options.Format == "json" {
			return r.c.JSON(graph)
		}
		r.c.Type("txt", "utf-8")
		if options.Format == diagram.SVG {
			// The SVG is sent as a download, because the Content-Security-Policy would block the SVG's inline styles in the browser.
			r.c.Attachment(cmp.Or(r.c.Params("id"), "map") + directionSuffixes[graph.Options.Direction] +
				display.Either(options.View == "sequence", "-sequence", "") + ".svg")
		}
		return diagram.Export(r.c.UserContext(), r.c, graph, options.Format, options.View == "sequence")
	}, "image/svg+xml", "text/plain")
	e.parameters = append(e.parameters, question.Parameters[diagramOptions]()...)
	e.responseType = reflect.TypeFor[flow.Flow]()
	return e
}

type planRequest struct {
	plan.Query
	Format string `param:"format" doc:"json (the default), or csv or markdown, which are not cut into pages."`
}

// sendPlan gives one page of the plan as JSON, or all of it as a file.
func sendPlan(r *apiRequest, query planRequest) error {
	if err := question.OneOf("format", query.Format, "json", "csv", "markdown"); err != nil {
		return err
	}
	if query.Format == "" || query.Format == "json" {
		listing, err := query.Answer(r.c.UserContext(), r.site.Snapshot)
		if err != nil {
			return err
		}
		return r.c.JSON(listing)
	}
	whole, err := query.Filter.Answer(r.c.UserContext(), r.site.Snapshot)
	if err != nil {
		return err
	}
	name, write := "plan.csv", plan.CSV
	if query.Format == "markdown" {
		name, write = "plan.md", plan.Markdown
	}
	r.c.Attachment(name)
	r.c.Set("Content-Type", "text/"+query.Format+"; charset=utf-8")
	return write(r.c, r.site.Snapshot, whole)
}

// sendSource gives every file as plain text, so that a browser never runs a repository's HTML.
func sendSource(r *apiRequest, query vet.FileQuery) error {
	text, err := query.Answer(r.c.UserContext(), r.site.Snapshot)
	if err != nil {
		return err
	}
	return r.c.Type("txt", "utf-8").SendString(text)
}

func sendExport(r *apiRequest, _ question.NoParameters) error {
	streamResponseBody(r.c.Type("json"), func(w *bufio.Writer) {
		_ = r.site.Snapshot.Export(w) // It fails only when the client has gone.
	})
	return nil
}
