// Package pages makes each page a function of a snapshot and its parameters.
// It needs no server and does no I/O, except through a questions.Outside.
package pages

import (
	"github.com/skillatlas/skillatlas/index"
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
	// list is set where the page has one address for each of something.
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
		{Route: link.AnatomyPage, build: showOnItem((*visit).Anatomy, views.Anatomy), list: eachSkill},
		{Route: link.FlowPage, build: showOnItem((*visit).Flow, views.Flow), list: eachItem(link.FlowPage)},
		{Route: link.ImpactPage, build: showOnItem((*visit).Impact, views.Impact), list: eachItem(link.ImpactPage)},
		{Route: link.ComparePage, build: comparePage},
		{Route: link.FlowsPage, build: show((*visit).Flows, views.Flows)},
		{Route: link.MapPage, build: show((*visit).RepoMap, views.Map), list: eachMap},
		{Route: link.OverlapsPage, build: show((*visit).Overlaps, views.Overlaps)},
		{Route: link.PairPage, build: pairPage, list: eachPair},
		{Route: link.RespondsPage, build: show((*visit).Responders, views.Responds)},
		{Route: link.FamiliesPage, build: show((*visit).Families, views.Families)},
		{Route: link.FamilyPage, build: show((*visit).Family, views.Family), list: eachFamily},
		{Route: link.RepeatedFilesPage, build: show((*visit).RepeatedFiles, views.RepeatedFiles)},
		{Route: link.PlanPage, build: planPage},
		{Route: link.ChangesPage, build: changesPage},
		{Route: link.NewPage, build: newPage, TakesForm: true},
		{Route: link.GuidePage, build: show((*visit).Guide, views.Guide)},
		{Route: link.HealthPage, build: show((*visit).Findings, views.Health)},
		{Route: link.LoadsPage, build: show((*visit).Loading, views.Loads), list: eachContext(link.LoadsPage)},
		{Route: link.CostPage, build: show((*visit).Cost, views.Cost), list: eachContext(link.CostPage)},
		{Route: link.HooksPage, build: show((*visit).Timeline, views.Hooks), list: eachContext(link.HooksPage)},
		{Route: link.AssistantsPage, build: show((*visit).Coverage, views.Assistants), list: eachCoverage},
		{Route: link.UsagePage, build: show((*visit).Usage, views.Usage)},
		{Route: link.SourcesPage, build: show((*visit).Repos, views.Sources)},
		{Route: link.RulesPage, build: show((*visit).Rules, views.Rules)},
		{Route: link.RulePage, build: rulePage, list: eachRule},
	}
}

// Addresses lists where the page is found in a snapshot, leaving out filters, paging and other options.
func (p Page) Addresses(s *index.Snapshot) []string {
	if p.list == nil {
		return []string{p.Route}
	}
	return p.list(s)
}
