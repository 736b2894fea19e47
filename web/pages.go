package web

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

const suggestions = 7

// page builds what a request is answered with.
type page func(*request) (templ.Component, error)

func (s *server) routePages(app *fiber.App) {
	for _, route := range []struct {
		path string
		page page
	}{
		{"/", show((*request).overview, views.Overview)},
		{"/browse", browsePage},
		{"/suggest", suggestPage},
		{"/item/:id", itemPage},
		{"/item/:id/source", sourcePage},
		{"/item/:id/file", filePage},
		{"/item/:id/anatomy", showOnItem((*request).anatomy, views.Anatomy)},
		{"/item/:id/flow", showOnItem((*request).flow, views.Flow)},
		{"/item/:id/impact", showOnItem((*request).impact, views.Impact)},
		{"/flows/map", show((*request).repoMap, views.Map)},
		{"/compare", comparePage},
		{"/flows", show((*request).flows, views.Flows)},
		{"/overlaps", show((*request).overlaps, views.Overlaps)},
		{"/overlaps/pair", pairPage},
		{"/overlaps/responds", show((*request).responders, views.Responds)},
		{"/overlaps/families", show((*request).families, views.Families)},
		{"/overlaps/families/:id", show((*request).family, views.Family)},
		{"/overlaps/files", show((*request).repeatedFiles, views.RepeatedFiles)},
		{"/new", newPage},
		{"/new/guide", show((*request).guide, views.Guide)},
		{"/health", show((*request).findings, views.Health)},
		{"/health/loads", show((*request).loading, views.Loads)},
		{"/health/cost", show((*request).cost, views.Cost)},
		{"/health/hooks", show((*request).timeline, views.Hooks)},
		{"/health/sources", show((*request).repos, views.Sources)},
		{"/health/rules", show((*request).rules, views.Rules)},
		{"/health/rules/:id", rulePage},
	} {
		app.Get(route.path, s.handle(route.page))
	}
	app.Post("/new", s.handle(newPage))
}

func (s *server) handle(build page) fiber.Handler {
	return func(c *fiber.Ctx) error {
		r := s.newRequest(c)
		if !r.progress.Read {
			return render(c, views.Loading(r.frame()))
		}
		component, err := build(r)
		if err = cmp.Or(r.mistake, err); err != nil {
			return err
		}
		return render(c, component)
	}
}

// show makes a page from a question and the view of its answer.
func show[T any](ask func(*request) (T, error), view func(views.Frame, T) templ.Component) page {
	return func(r *request) (templ.Component, error) {
		answer, err := ask(r)
		return view(r.frame(), answer), err
	}
}

func browsePage(r *request) (templ.Component, error) {
	// A full path goes straight to its page, unless it is still being typed.
	if path := strings.TrimSpace(r.text("q")); strings.Contains(strings.TrimPrefix(path, "/"), "/") && r.c.Get("Sec-Fetch-Dest") != "empty" {
		if item, err := r.snapshot.Find(path, r.text("repo")); err == nil {
			return templ.NopComponent, r.c.Redirect(link.Item(item.ID))
		}
	}
	query := r.searchQuery()
	query.Facets = true
	results, err := r.live.Search(r.c.UserContext(), r.snapshot, query)
	browsing := views.Browsing{Results: results, Item: r.snapshot.Item}
	if errors.Is(err, index.ErrInvalid) {
		r.c.Status(fiber.StatusBadRequest)
		browsing.Refusal, err = err.Error(), nil
	}
	if repos := r.query["repo"]; len(repos) == 1 {
		browsing.Parts = r.snapshot.Parts(repos[0])
	} else if len(r.snapshot.Repos) == 1 {
		browsing.Parts = r.snapshot.Parts(r.snapshot.Repos[0].Name)
	}
	return views.Browse(r.frame(), browsing), err
}

func suggestPage(r *request) (templ.Component, error) {
	results, err := r.live.Search(r.c.UserContext(), r.snapshot, model.Query{Text: r.text("q"), Window: model.Window{Limit: suggestions}})
	return views.Suggestions(r.frame(), views.Browsing{Results: results, Item: r.snapshot.Item}), err
}

func comparePage(r *request) (templ.Component, error) {
	comparison, err := r.comparison()
	var route []model.Dependant
	if items := comparison.Items; err == nil && len(items) == 2 {
		route, err = r.snapshot.Route(items[0].ID, items[1].ID)
	}
	return views.Compare(r.frame(), comparison, route), err
}

func pairPage(r *request) (templ.Component, error) {
	trial, err := r.pair()
	return views.Pair(r.frame(), trial, r.editorLink), err
}

func rulePage(r *request) (templ.Component, error) {
	rules := index.Rules()
	at := slices.IndexFunc(rules, func(rule model.RuleDoc) bool { return rule.ID == r.id() })
	if at < 0 {
		return nil, fiber.ErrNotFound
	}
	return views.Rule(r.frame(), rules[at], r.snapshot.ListFindings(index.FindingFilter{Rule: r.id()}).Total), nil
}
