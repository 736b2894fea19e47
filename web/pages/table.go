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
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// Page is one route of the dashboard, with the function that builds the route's page.
type Page struct {
	Route string
	// TakesForm is set where a form may be posted to the page.
	TakesForm bool
	// Fragment is set for a piece of HTML that a script puts into another page.
	Fragment bool

	build pageBuilder
	// list returns all URLs of a route that has several, such as one URL for each item. It is nil for other routes.
	list addressLister
}

// All lists every page.
func All() []Page {
	return []Page{
		{Route: link.OverviewPage, build: buildOverviewPage},
		{Route: link.BrowsePage, build: buildBrowsePage},
		{Route: link.SuggestPage, build: buildSearchSuggestions, Fragment: true},
		{Route: link.ItemPage, build: itemPage, list: itemAddressLister(link.ItemPage)},
		{Route: link.SourcePage, build: sourcePage, list: itemAddressLister(link.SourcePage)},
		{Route: link.FilePage, build: filePage, list: supportingFileAddresses},
		{Route: link.AnatomyPage, build: newItemPageBuilder(answerFromPathID(detail.AnatomyOf), views.Anatomy), list: skillAddresses},
		{Route: link.FlowPage, build: newItemPageBuilder(answerFromParameters(flow.ItemQuery.Answer), views.Flow),
			list: itemAddressLister(link.FlowPage)},
		{Route: link.ImpactPage, build: buildImpactPage, list: itemAddressLister(link.ImpactPage)},
		{Route: link.ComparePage, build: buildComparePage},
		{Route: link.FlowsPage, build: newQueryPageBuilder(flow.Query.Answer, views.Flows)},
		{Route: link.MapPage, build: newQueryPageBuilder(flow.MapQuery.Answer, views.Map), list: repoMapAddresses},
		{Route: link.OverlapsPage, build: newQueryPageBuilder(rivals.Query.Answer, views.Overlaps)},
		{Route: link.PairPage, build: buildOverlapPairPage, list: overlapPairAddresses},
		{Route: link.TriggersPage, build: newQueryPageBuilder(triggersQuery.answer, views.Triggers)},
		{Route: link.RespondsPage, build: newQueryPageBuilder(triggersQuery.answer, views.Triggers)},
		{Route: link.FamiliesPage, build: newQueryPageBuilder(copies.ReportQuery.Answer, views.Copies)},
		{Route: link.CopyPage, build: newQueryPageBuilder(copies.ChangesQuery.Answer, views.Copy), list: copyAddresses},
		{Route: link.FamilyPage, build: newQueryPageBuilder(copies.FamilyQuery.Answer, views.Family), list: familyAddresses},
		{Route: link.RepeatedFilesPage, build: newQueryPageBuilder(copies.RepeatedFilesQuery.Answer, views.RepeatedFiles)},
		{Route: link.PlanPage, build: buildPlanPage},
		{Route: link.ChangesPage, build: buildChangesPage},
		{Route: link.NewPage, build: buildDraftCheckPage, TakesForm: true},
		{Route: link.GuidePage, build: newQueryPageBuilder(drafts.GuideQuery.Answer, views.Guide)},
		{Route: link.HealthPage, build: newQueryPageBuilder(health.FindingsQuery.Answer, views.Health)},
		{Route: link.FixPage, build: buildFixPage, list: fixAddresses},
		{Route: link.LoadsPage, build: newQueryPageBuilder(health.LoadingQuery.Answer, views.Loads), list: contextAddressLister(link.LoadsPage)},
		{Route: link.CostPage, build: newQueryPageBuilder(health.CostQuery.Answer, views.Cost), list: contextAddressLister(link.CostPage)},
		{Route: link.HooksPage, build: newQueryPageBuilder(health.HooksQuery.Answer, views.Hooks), list: contextAddressLister(link.HooksPage)},
		{Route: link.AssistantsPage, build: newQueryPageBuilder(health.CoverageQuery.Answer, views.Assistants), list: coverageAddresses},
		{Route: link.UsagePage, build: newQueryPageBuilder(health.UsageQuery.Answer, views.Usage)},
		{Route: link.UnreadPage, build: newQueryPageBuilder(index.UnreadQuery.Answer, views.Unread)},
		{Route: link.SourcesPage, build: newQueryPageBuilder(index.ReposQuery.Answer, views.Sources)},
		{Route: link.RulesPage, build: buildRuleListPage},
		{Route: link.RulePage, build: buildRulePage, list: ruleAddresses},
	}
}

// Addresses lists every address of the page in a snapshot, without the variants that filters, paging and other options add.
func (p Page) Addresses(s *index.Snapshot) []string {
	if p.list == nil {
		return []string{p.Route}
	}
	return p.list(s)
}
