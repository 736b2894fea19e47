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
	"github.com/skillatlas/skillatlas/internal/atlas"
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

// pageBuilder makes one page: it runs the page's queries, and passes their results to a view.
type pageBuilder func(*pageRequest) (Result, error)

// answerFromParameters wraps a query's Answer method in a function that builds the query from the request's parameters and then runs the
// query.
func answerFromParameters[Q, R any](answer func(Q, context.Context, *index.Snapshot) (R, error)) func(*pageRequest) (R, error) {
	return func(v *pageRequest) (result R, err error) {
		query, err := parseQueryParameters[Q](v)
		if err != nil {
			return result, err
		}
		return answer(query, v.ctx, v.Snapshot)
	}
}

// answerFromPathID wraps a lookup function so that the function is called with the id from the request's path.
func answerFromPathID[R any](answer func(*index.Snapshot, string) (R, error)) func(*pageRequest) (R, error) {
	return func(v *pageRequest) (R, error) { return answer(v.Snapshot, v.ID) }
}

// newQueryPageBuilder returns a page builder that runs a query from the request's parameters, and renders the result with view.
func newQueryPageBuilder[Q, R any](
	answer func(Q, context.Context, *index.Snapshot) (R, error), view func(views.Frame, R) templ.Component,
) pageBuilder {
	return func(v *pageRequest) (Result, error) {
		result, err := answerFromParameters(answer)(v)
		return okResult(view(v.frame, result)), err
	}
}

func buildOverviewPage(v *pageRequest) (Result, error) {
	treemap, err := answerFromParameters(atlas.Query.Answer)(v)
	return okResult(views.Overview(v.frame, overview.Of(v.Snapshot), treemap, plan.WithoutHistory(v.Snapshot))), err
}

func buildPlanPage(v *pageRequest) (Result, error) {
	listing, err := answerFromParameters(plan.Query.Answer)(v)
	return okResult(views.Plan(v.frame, views.PlanData{Listing: listing, Item: v.Snapshot.Item})), err
}

func buildBrowsePage(v *pageRequest) (Result, error) {
	// A search for an item's full path redirects to that item, unless the reader is still typing.
	if path := strings.TrimSpace(v.Query.Get("q")); strings.Contains(strings.TrimPrefix(path, "/"), "/") && !v.Typing {
		if item, err := v.Snapshot.Find(path, v.Query.Get("repo")); err == nil {
			return Result{Status: statusFound, Redirect: link.Item(item.ID)}, nil
		}
	}
	query, err := parseQueryParameters[index.SearchQuery](v)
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

func buildSearchSuggestions(v *pageRequest) (Result, error) {
	results, err := v.Snapshot.Search(v.ctx, index.SearchQuery{Text: v.Query.Get("q"), Page: question.Page{Limit: maxSuggestions}})
	return okResult(views.Suggestions(v.frame, views.BrowseData{SearchResults: results, Item: v.Snapshot.Item})), err
}

// buildComparePage skips the ids of items that no longer exist, because the browser remembers its selection after files have changed.
func buildComparePage(v *pageRequest) (Result, error) {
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
	result := okResult(views.Compare(v.frame, comparison, route, gone))
	if found == nil && gone != nil {
		result.Status = statusNotFound
	}
	return result, err
}

func buildOverlapPairPage(v *pageRequest) (Result, error) {
	trial, err := answerFromParameters(rivals.PairQuery.Answer)(v)
	return okResult(views.Pair(v.frame, trial, v.editorLink)), err
}

func buildRuleListPage(v *pageRequest) (Result, error) {
	return okResult(views.Rules(v.frame, lint.Rules())), nil
}

func buildRulePage(v *pageRequest) (Result, error) {
	rule, err := health.RuleByID(v.ID)
	if err != nil {
		return Result{}, err
	}
	return okResult(views.Rule(v.frame, rule, health.Findings(v.Snapshot, health.FindingsQuery{Rule: v.ID}).Total)), nil
}

// buildDraftCheckPage checks a draft. The draft comes from a posted form, or from the query string of the link that an empty search offers.
func buildDraftCheckPage(v *pageRequest) (Result, error) {
	field := func(key string) string { return cmp.Or(v.Query.Get(key), v.Form.Get(key)) }
	page := views.DraftData{Draft: drafts.Draft{Text: field("draft"), Name: field("name"), Kind: model.Kind(field("kind"))}}
	if page.Draft.Text == "" && v.Form == nil {
		return okResult(views.New(v.frame, page)), nil
	}
	check, err := drafts.Check(v.Snapshot, page.Draft)
	if errors.Is(err, question.ErrInvalid) {
		// The form is shown again with the message, so that the reader does not lose the text.
		page.Refusal = err.Error()
		return okResult(views.New(v.frame, page)), nil
	}
	page.Check = &check
	return okResult(views.New(v.frame, page)), err
}
