package pages

import (
	"cmp"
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
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

const suggestions = 7

// builder asks a page's questions, and picks the view of the answers.
type builder func(*visit) (Result, error)

// show makes a page from a question and the view of its answer.
func show[T any](ask func(*visit) (T, error), view func(views.Frame, T) templ.Component) builder {
	return func(v *visit) (Result, error) {
		answer, err := ask(v)
		return ok(view(v.frame, answer)), err
	}
}

// overviewPage lists every package, or every repository, on request.
func overviewPage(v *visit) (Result, error) {
	overview, err := v.Overview()
	if v.Flag("parts") && overview.PartCount > len(overview.Parts) {
		parts := v.Snapshot.Parts("")
		if len(parts) == 1 {
			parts = v.Snapshot.Parts(parts[0].Repo)
		}
		overview.Parts = slices.SortedStableFunc(slices.Values(parts), func(a, b index.Part) int { return b.Items - a.Items })
	}
	return ok(views.Overview(v.frame, overview, plan.Of(v.Snapshot))), err
}

func planPage(v *visit) (Result, error) {
	listing, err := v.Plan()
	return ok(views.Plan(v.frame, views.Planning{Listing: listing, Item: v.Snapshot.Item})), err
}

func browsePage(v *visit) (Result, error) {
	// A full path goes straight to its page, unless it is still being typed.
	if path := strings.TrimSpace(v.Text("q")); strings.Contains(strings.TrimPrefix(path, "/"), "/") && !v.typing {
		if item, err := v.Snapshot.Find(path, v.Text("repo")); err == nil {
			return Result{Status: statusFound, Redirect: link.Item(item.ID)}, nil
		}
	}
	query := v.SearchQuery()
	query.Facets = true
	results, err := v.Snapshot.Search(v.Context, query)
	browsing := views.Browsing{SearchResults: results, Item: v.Snapshot.Item}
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
	results, err := v.Snapshot.Search(v.Context, index.SearchQuery{Text: v.Text("q"), Page: question.Page{Limit: suggestions}})
	return ok(views.Suggestions(v.frame, views.Browsing{SearchResults: results, Item: v.Snapshot.Item})), err
}

// comparePage leaves out the picks that are gone, since a browser remembers them past a change of files.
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
	trial, err := v.Pair()
	return ok(views.Pair(v.frame, trial, v.editorLink)), err
}

func rulePage(v *visit) (Result, error) {
	rules := lint.Rules()
	at := slices.IndexFunc(rules, func(rule lint.RuleDoc) bool { return rule.ID == v.ID })
	if at < 0 {
		return notFound(v.frame), nil
	}
	return ok(views.Rule(v.frame, rules[at], health.Findings(v.Snapshot, health.FindingsQuery{Rule: v.ID}).Total)), nil
}

// newPage takes its draft from a form, or from the link of a search that found nothing.
func newPage(v *visit) (Result, error) {
	field := func(key string) string { return cmp.Or(v.Text(key), v.form.Get(key)) }
	page := views.Drafting{Draft: drafts.Draft{Text: field("draft"), Name: field("name"), Kind: model.Kind(field("kind"))}}
	if page.Draft.Text == "" && v.form == nil {
		return ok(views.New(v.frame, page)), nil
	}
	check, err := drafts.Check(v.Snapshot, page.Draft)
	if errors.Is(err, question.ErrInvalid) {
		// The page itself is fine, and keeps what was typed.
		page.Refusal = err.Error()
		return ok(views.New(v.frame, page)), nil
	}
	page.Check = &check
	return ok(views.New(v.frame, page)), err
}
