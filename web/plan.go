package web

import (
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/web/questions"
)

// planEndpoint gives a page of the plan as JSON, or all of it as a file.
func planEndpoint() endpoint {
	e := get(link.PlanAPI, "What to clean up, the most valuable first", (*request).Plan, paged(
		text("type", "fix, merge, reconcile, boundary, shorten or retire."), inRepo,
		text("owner", "Only the actions of this owner, or with "+plan.Unowned+" those that have no owner."),
		text("format", "json (the default), or csv or markdown, which are not cut into pages."))...)
	asJSON := e.handle
	e.media = "text/csv text/markdown"
	e.handle = func(r *request) error {
		format := questions.OneOf(&r.Request, "format", "json", "csv", "markdown")
		if format == "" || format == "json" || !r.read {
			return asJSON(r)
		}
		whole := r.WholePlan()
		if err := r.Mistake(); err != nil { // so that no error is saved as the file
			return err
		}
		name, write := "plan.csv", plan.CSV
		if format == "markdown" {
			name, write = "plan.md", plan.Markdown
		}
		r.c.Attachment(name)
		r.c.Set("Content-Type", "text/"+format+"; charset=utf-8")
		return write(r.c, r.Snapshot, whole)
	}
	return e
}
