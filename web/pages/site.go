package pages

import (
	"context"
	"errors"
	"net/url"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// Site holds the data and the options from which every page is built.
type Site struct {
	Snapshot *index.Snapshot
	// Until Progress.Read is true, every URL shows the page that says that indexing is still running.
	Progress     index.Progress
	AssetVersion string
	// Catalogue is set when the pages are written to files as a static site, and is nil on a server.
	Catalogue *views.Catalogue
	// History adds the last commits to an item's page. That runs git once for each page, and shows the authors' names.
	History bool
	// EditorLinks adds links that open a file in an editor. They work only on the machine that holds the files.
	EditorLinks bool
	// Shared is set on a server whose readers do not hold the files themselves.
	Shared bool
	// Guides holds install guides that were made beforehand, by item id, so that no zip is packed twice. It may be nil.
	Guides map[string]install.Guide
	// Queue runs costly work, such as a review or the proof of a patch. If it is nil, such work starts at once.
	Queue QueueFunc
}

// QueueFunc has the signature of parallel.Queue.Do.
type QueueFunc func(ctx context.Context, work func(context.Context) error) error

// AnswerInTurn answers a costly query when the site's queue allows it.
func AnswerInTurn[Q, R any](
	ctx context.Context, site Site, query Q, answer func(Q, context.Context, *index.Snapshot) (R, error),
) (result R, err error) {
	if site.Queue == nil {
		return answer(query, ctx, site.Snapshot)
	}
	err = site.Queue(ctx, func(ctx context.Context) (err error) {
		result, err = answer(query, ctx, site.Snapshot)
		return err
	})
	return result, err
}

// Request is a request for one page, independent of any HTTP library.
type Request struct {
	// Path is the URL's path, and ID is the id within that path. Both are still percent-encoded.
	Path, ID string
	Query    url.Values
	// Form is nil unless a form was posted.
	Form url.Values
	// Typing is set when a script refreshes the page while the reader types.
	Typing bool
}

// Result is the response for a page: an HTTP status, with either a body or a URL to redirect to.
type Result struct {
	Status   int
	Body     templ.Component
	Redirect string
}

// The HTTP statuses of a Result. They are repeated here so that this package does not depend on net/http.
const (
	statusOK         = 200
	statusFound      = 302
	statusBadRequest = 400
	statusNotFound   = 404
)

// NothingHere is the message for an address that has no page.
const NothingHere = "there is nothing at this address"

// pageRequest holds one request for a page while the page is being built. The Query field has already been normalized by question.Clean.
type pageRequest struct {
	Site
	Request
	ctx   context.Context
	frame views.Frame
}

// parseQueryParameters fills a query struct from the request's parameters.
func parseQueryParameters[Q any](v *pageRequest) (Q, error) { return question.Bind[Q](v.ID, v.Query) }

// Answer builds a page. A mistake in the request gives a Result with the status 400 or 404. An error is the server's own failure.
func (s Site) Answer(ctx context.Context, page Page, r Request) (Result, error) {
	frame := s.newPageFrame(r)
	if !s.Progress.Read {
		return okResult(views.Loading(frame)), nil
	}
	r.Query = frame.Query
	v := &pageRequest{Site: s, Request: r, ctx: ctx, frame: frame}
	result, err := page.build(v)
	switch {
	case errors.Is(err, question.ErrNotFound):
		return Result{Status: statusNotFound, Body: views.Missing(frame, err.Error(), v.findMovedItemCandidates(page.Route))}, nil
	case errors.Is(err, question.ErrInvalid):
		return Result{Status: statusBadRequest, Body: views.Failure(frame, "bad request", err.Error())}, nil
	case err != nil:
		return Result{}, err
	}
	return result, nil
}

// Open finds the page that matches an address, such as "/health?rule=x", and builds it.
func (s Site) Open(ctx context.Context, address string) (Result, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return Result{}, err
	}
	r := Request{Path: link.Clean(parsed.EscapedPath()), Query: parsed.Query()}
	for _, page := range All() {
		if id, matches := link.Match(page.Route, r.Path); matches {
			r.ID = id
			return s.Answer(ctx, page, r)
		}
	}
	return notFoundResult(s.newPageFrame(r)), nil
}

// Failure is the page for a request that failed before any page could answer it.
func (s Site) Failure(r Request, title, message string) templ.Component {
	return views.Failure(s.newPageFrame(r), title, message)
}

func (s Site) newPageFrame(r Request) views.Frame {
	return views.Frame{
		Path: link.Clean(r.Path), Query: question.Clean(r.Query), Progress: s.Progress,
		Repos: s.Snapshot.Repos, Contexts: s.Snapshot.Contexts, AssetVersion: s.AssetVersion, Usage: s.Snapshot.Usage(), Catalogue: s.Catalogue,
		IsEmpty: func(route string) bool { return isEmpty(s.Snapshot, route) },
	}
}

func okResult(body templ.Component) Result { return Result{Status: statusOK, Body: body} }

func notFoundResult(frame views.Frame) Result {
	return Result{Status: statusNotFound, Body: views.Failure(frame, "not found", NothingHere)}
}
