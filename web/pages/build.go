package pages

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/compare"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// maxSuggestions is how many hits the search box lists while the reader types.
const maxSuggestions = 7

// builder makes one page: it runs the page's queries, and passes their results to a view.
type builder func(*visit) (Result, error)

// ask turns the Answer method of a job's query into a function that takes the query from the request's parameters.
func ask[Q, R any](answer func(Q, context.Context, *index.Snapshot) (R, error)) func(*visit) (R, error) {
	return func(v *visit) (result R, err error) {
		query, err := bind[Q](v)
		if err != nil {
			return result, err
		}
		return answer(query, v.ctx, v.Snapshot)
	}
}

// askByID is ask for a question that needs only the id in the path.
func askByID[R any](answer func(*index.Snapshot, string) (R, error)) func(*visit) (R, error) {
	return func(v *visit) (R, error) { return answer(v.Snapshot, v.ID) }
}

// show makes a page from the Answer method of a job's query, and from the view of its result.
func show[Q, R any](answer func(Q, context.Context, *index.Snapshot) (R, error), view func(views.Frame, R) templ.Component) builder {
	return func(v *visit) (Result, error) {
		result, err := ask(answer)(v)
		return ok(view(v.frame, result)), err
	}
}

// overviewPage shows only the largest packages or repositories, unless the parameter "parts" asks for all of them.
func overviewPage(v *visit) (Result, error) {
	options, err := bind[struct {
		AllParts bool `param:"parts"`
	}](v)
	summary := overview.Of(v.Snapshot)
	if options.AllParts && summary.PartCount > len(summary.Parts) {
		parts := v.Snapshot.Parts("")
		if len(parts) == 1 {
			parts = v.Snapshot.Parts(parts[0].Repo)
		}
		summary.Parts = slices.SortedStableFunc(slices.Values(parts), func(a, b index.Part) int { return b.Items - a.Items })
	}
	return ok(views.Overview(v.frame, summary, plan.Of(v.Snapshot))), err
}

func planPage(v *visit) (Result, error) {
	listing, err := ask(plan.Query.Answer)(v)
	return ok(views.Plan(v.frame, views.PlanData{Listing: listing, Item: v.Snapshot.Item})), err
}

func browsePage(v *visit) (Result, error) {
	// A search for an item's full path redirects to that item, unless the reader is still typing.
	if path := strings.TrimSpace(v.Query.Get("q")); strings.Contains(strings.TrimPrefix(path, "/"), "/") && !v.Typing {
		if item, err := v.Snapshot.Find(path, v.Query.Get("repo")); err == nil {
			return Result{Status: statusFound, Redirect: link.Item(item.ID)}, nil
		}
	}
	query, err := bind[index.SearchQuery](v)
	if err != nil {
		return Result{}, err
	}
	query.Facets = true
	results, err := v.Snapshot.Search(v.ctx, query)
	browsing := views.BrowseData{SearchResults: results, Item: v.Snapshot.Item}
	status := statusOK
	if errors.Is(err, question.ErrInvalid) {
		status, browsing.Refusal, err = statusBadRequest, err.Error(), nil
	}
	if repos := v.Query["repo"]; len(repos) == 1 {
		browsing.Parts = v.Snapshot.Parts(repos[0])
	} else if len(v.Snapshot.Repos) == 1 {
		browsing.Parts = v.Snapshot.Parts(v.Snapshot.Repos[0].Name)
	}
	return Result{Status: status, Body: views.Browse(v.frame, browsing)}, err
}

func suggestPage(v *visit) (Result, error) {
	results, err := v.Snapshot.Search(v.ctx, index.SearchQuery{Text: v.Query.Get("q"), Page: question.Page{Limit: maxSuggestions}})
	return ok(views.Suggestions(v.frame, views.BrowseData{SearchResults: results, Item: v.Snapshot.Item})), err
}

// comparePage skips the ids of items that no longer exist, because the browser remembers its selection after files have changed.
func comparePage(v *visit) (Result, error) {
	var found, gone []string
	for _, id := range v.Query["id"] {
		if v.Snapshot.Item(id) != nil {
			found = append(found, id)
		} else if !slices.Contains(gone, id) {
			gone = append(gone, id)
		}
	}
	comparison, err := compare.Items(v.Snapshot, found)
	var route []flow.Dependant
	if items := comparison.Items; err == nil && len(items) == 2 {
		route, err = flow.Route(v.Snapshot, items[0].ID, items[1].ID)
	}
	result := ok(views.Compare(v.frame, comparison, route, gone))
	if found == nil && gone != nil {
		result.Status = statusNotFound
	}
	return result, err
}

func pairPage(v *visit) (Result, error) {
	trial, err := ask(rivals.PairQuery.Answer)(v)
	return ok(views.Pair(v.frame, trial, v.editorLink)), err
}

func rulesPage(v *visit) (Result, error) { return ok(views.Rules(v.frame, lint.Rules())), nil }

func rulePage(v *visit) (Result, error) {
	rule, err := health.RuleByID(v.ID)
	if err != nil {
		return Result{}, err
	}
	return ok(views.Rule(v.frame, rule, health.Findings(v.Snapshot, health.FindingsQuery{Rule: v.ID}).Total)), nil
}

// newPage checks a draft. The draft comes from a posted form, or from the query string of the link that an empty search offers.
func newPage(v *visit) (Result, error) {
	field := func(key string) string { return cmp.Or(v.Query.Get(key), v.Form.Get(key)) }
	page := views.DraftData{Draft: drafts.Draft{Text: field("draft"), Name: field("name"), Kind: model.Kind(field("kind"))}}
	if page.Draft.Text == "" && v.Form == nil {
		return ok(views.New(v.frame, page)), nil
	}
	check, err := drafts.Check(v.Snapshot, page.Draft)
	if errors.Is(err, question.ErrInvalid) {
		// The form is shown again with the message, so that the reader does not lose the text.
		page.Refusal = err.Error()
		return ok(views.New(v.frame, page)), nil
	}
	page.Check = &check
	return ok(views.New(v.frame, page)), err
}
