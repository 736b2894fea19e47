package web

import (
	"reflect"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/compare"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views/link"
)

// endpoints lists every route of the API. The router and the OpenAPI description are both made from this table.
func endpoints() []endpoint {
	return []endpoint{
		getAll(link.OverviewAPI, "Counts, and the worst conflicts and findings", overview.Of),
		get(link.SearchAPI, "Search or list the items", index.SearchQuery.Answer),
		getByID(link.ItemAPI, "An item with its edges, rivals, copies and findings", detail.Of),
		route(link.SourceAPI, "An item's file, with secrets masked", sendSource, "text/plain"),
		getDiagram(link.FlowAPI, "What an item calls, or what calls it", flow.ItemQuery.Answer),
		get(link.ImpactAPI, "An item's callers, and every line that names it", impact.Query.Answer),
		getByID(link.AnatomyAPI, "How a skill is built", detail.AnatomyOf),
		getByID(link.StartAPI, "What an agent's context starts with", health.AgentStartOf),
		getWith(link.HistoryAPI, "An item's last commits", itemHistory),
		getByID(link.InstallAPI, "How to get an item: the lines that install it, or what its zip holds", install.Of),
		get(link.CompareAPI, "The three kinds, and up to four items, on the same rows", compare.Query.Answer),
		getAll(link.FieldsAPI, "The frontmatter keys of each kind", fieldsByKind),
		get(link.FlowsAPI, "The entry points", flow.Query.Answer),
		get(link.RouteAPI, "The shortest chain of calls between two items", flow.RouteQuery.Answer),
		getDiagram(link.MapAPI, "A repository, folded into its parts", flow.MapQuery.Answer),
		get(link.OverlapsAPI, "Clusters of competing descriptions, the worst first", rivals.Query.Answer),
		get(link.PairAPI, "One pair explained, perhaps with other descriptions", rivals.PairQuery.Answer),
		get(link.RespondsAPI, "An estimate of who would answer a request", rivals.RespondQuery.Answer),
		get(link.FamiliesAPI, "The sets of copies", copies.Query.Answer),
		get(link.FamilyAPI, "A set of copies, with the differences between two", copies.FamilyQuery.Answer),
		get(link.RepeatedFilesAPI, "The supporting files that several skills hold", copies.RepeatedFilesQuery.Answer),
		responds[plan.Listing](route(link.PlanAPI, "What to clean up, the most valuable first", sendPlan, "text/csv", "text/markdown")),
		getWith(link.ChangesAPI, "What a change does to the extensions, the remarks first", reviewChanges),
		get(link.RevisionsAPI, "A checkout's latest branches and commits", review.RevisionsQuery.Answer),
		posted[drafts.Draft](getWith(link.SimilarAPI, "Check a draft, sent as JSON or as plain text", checkDraft)),
		get(link.GuideAPI, "Which kind to write, with a starter", drafts.GuideQuery.Answer),
		route(link.StarterAPI, "A starter file", sendStarter, "text/plain"),
		get(link.FindingsAPI, "The findings, the worst first", health.FindingsQuery.Answer),
		getAll(link.RulesAPI, "Every rule, with its examples", func(*index.Snapshot) []lint.RuleDoc { return lint.Rules() }),
		get(link.UnreadAPI, "What may hold extensions and was not looked at", index.UnreadQuery.Answer),
		get(link.ReposAPI, "The state of each source", index.ReposQuery.Answer),
		get(link.ContextsAPI, "The projects, plugins and collections of a repository", index.PartsQuery.Answer),
		get(link.LoadsAPI, "What loads in a context, and why the rest does not", health.LoadingQuery.Answer),
		get(link.CostAPI, "What a context takes of the context window", health.CostQuery.Answer),
		get(link.AssistantsAPI, "A repository's skills by assistant, with gaps and drifted copies", health.CoverageQuery.Answer),
		get(link.UsageAPI, "What the records of use cover, and the names that matched nothing", health.UsageQuery.Answer),
		get(link.HooksAPI, "A context's hooks, by event", health.HooksQuery.Answer),
		responds[export](route(link.ExportAPI, "The whole inventory", sendExport)),
		// The last two need no snapshot, so they answer while the sources are still being read.
		{
			method: fiber.MethodGet, path: link.EventsAPI, summary: "The progress of indexing, and an event for each new snapshot",
			otherMedia: []string{"text/event-stream"}, handle: sendEvents,
		},
		responds[map[string]any](endpoint{method: fiber.MethodGet, path: link.DescriptionAPI, summary: "This description", handle: sendOpenAPI}),
	}
}

// responds declares R as the JSON response of an endpoint whose handler writes its own.
func responds[R any](e endpoint) endpoint {
	e.responseType = reflect.TypeFor[R]()
	return e
}

// posted turns an endpoint into a POST whose body is JSON of the type Body.
func posted[Body any](e endpoint) endpoint {
	e.method, e.requestType = fiber.MethodPost, reflect.TypeFor[Body]()
	return e
}

func itemHistory(r *request, query question.ByID) (detail.History, error) {
	return detail.HistoryOf(r.c.UserContext(), r.site.Snapshot, query.ID)
}

func fieldsByKind(*index.Snapshot) map[model.Kind][]vocab.Field {
	fields := map[model.Kind][]vocab.Field{}
	for _, kind := range model.Kinds() {
		if known := vocab.Fields(kind); known != nil {
			fields[kind] = known
		}
	}
	return fields
}
