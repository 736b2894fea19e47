// Package pages makes each page a function of a snapshot and its parameters.
// It needs no server, so the dashboard and the static catalogue both use it.
package pages

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// Page is one route, and how to answer it.
type Page struct {
	Route string
	// TakesForm is set where a form may be posted to the page.
	TakesForm bool
	// Fragment is set for a piece of HTML that a script puts into another page.
	Fragment bool

	build builder
	// list is set for a route with several addresses, such as one for each item.
	list lister
}

// All lists every page.
func All() []Page {
	return []Page{
		{Route: link.OverviewPage, build: overviewPage},
		{Route: link.BrowsePage, build: browsePage},
		{Route: link.SuggestPage, build: suggestPage, Fragment: true},
		{Route: link.ItemPage, build: itemPage, list: eachItem(link.ItemPage)},
		{Route: link.SourcePage, build: sourcePage, list: eachItem(link.SourcePage)},
		{Route: link.FilePage, build: filePage, list: eachFile},
		{Route: link.AnatomyPage, build: showOnItem(askByID(detail.AnatomyOf), views.Anatomy), list: eachSkill},
		{Route: link.FlowPage, build: showOnItem(ask(flow.ItemQuery.Answer), views.Flow), list: eachItem(link.FlowPage)},
		{Route: link.ImpactPage, build: showOnItem(ask(impact.Query.Answer), views.Impact), list: eachItem(link.ImpactPage)},
		{Route: link.ComparePage, build: comparePage},
		{Route: link.FlowsPage, build: show(flow.Query.Answer, views.Flows)},
		{Route: link.MapPage, build: show(flow.MapQuery.Answer, views.Map), list: eachMap},
		{Route: link.OverlapsPage, build: show(rivals.Query.Answer, views.Overlaps)},
		{Route: link.PairPage, build: pairPage, list: eachPair},
		{Route: link.RespondsPage, build: show(rivals.RespondQuery.Answer, views.Responds)},
		{Route: link.FamiliesPage, build: show(copies.Query.Answer, views.Families)},
		{Route: link.FamilyPage, build: show(copies.FamilyQuery.Answer, views.Family), list: eachFamily},
		{Route: link.RepeatedFilesPage, build: show(copies.RepeatedFilesQuery.Answer, views.RepeatedFiles)},
		{Route: link.PlanPage, build: planPage},
		{Route: link.ChangesPage, build: changesPage},
		{Route: link.NewPage, build: newPage, TakesForm: true},
		{Route: link.GuidePage, build: show(drafts.GuideQuery.Answer, views.Guide)},
		{Route: link.HealthPage, build: show(health.FindingsQuery.Answer, views.Health)},
		{Route: link.LoadsPage, build: show(health.LoadingQuery.Answer, views.Loads), list: eachContext(link.LoadsPage)},
		{Route: link.CostPage, build: show(health.CostQuery.Answer, views.Cost), list: eachContext(link.CostPage)},
		{Route: link.HooksPage, build: show(health.HooksQuery.Answer, views.Hooks), list: eachContext(link.HooksPage)},
		{Route: link.AssistantsPage, build: show(health.CoverageQuery.Answer, views.Assistants), list: eachCoverage},
		{Route: link.UsagePage, build: show(health.UsageQuery.Answer, views.Usage)},
		{Route: link.UnreadPage, build: show(index.UnreadQuery.Answer, views.Unread)},
		{Route: link.SourcesPage, build: show(index.ReposQuery.Answer, views.Sources)},
		{Route: link.RulesPage, build: rulesPage},
		{Route: link.RulePage, build: rulePage, list: eachRule},
	}
}

// Addresses lists every address of the page in a snapshot, without the variants that filters, paging and other options add.
func (p Page) Addresses(s *index.Snapshot) []string {
	if p.list == nil {
		return []string{p.Route}
	}
	return p.list(s)
}
