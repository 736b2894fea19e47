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
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/triggers"
	"github.com/skillatlas/skillatlas/internal/vet"
	"github.com/skillatlas/skillatlas/views/link"
)

// allAPIEndpoints lists every route of the API. The router and the OpenAPI description are both made from this table.
func allAPIEndpoints() []apiEndpoint {
	return []apiEndpoint{
		newParameterlessEndpoint(link.OverviewAPI, "Counts, and the worst conflicts and findings", overview.Of),
		newGetEndpoint(link.SearchAPI, "Search or list the items", index.SearchQuery.Answer),
		newGetByIDEndpoint(link.ItemAPI, "An item with its edges, rivals, copies and findings", detail.Of),
		newRawEndpoint(link.SourceAPI, "An item's file, with secrets masked", sendSource, "text/plain"),
		newDiagramEndpoint(link.FlowAPI, "What an item calls, or what calls it", flow.ItemQuery.Answer),
		newGetEndpoint(link.ImpactAPI, "An item's callers, and every line that names it", impact.Query.Answer),
		newGetEndpoint(link.RenameAPI, "The proved patch that renames an item, and the lines that it leaves", edit.RenameQuery.Answer),
		newGetByIDEndpoint(link.AnatomyAPI, "How a skill is built", detail.AnatomyOf),
		newGetByIDEndpoint(link.StartAPI, "What an agent's context starts with", health.AgentStartOf),
		newRequestAwareEndpoint(link.HistoryAPI, "An item's last commits", getItemHistory),
		newGetByIDEndpoint(link.InstallAPI, "How to get an item: the lines that install it, or what its zip holds", install.Of),
		newGetEndpoint(link.VetAPI, "What installing a plugin would do, each claim with its line", vet.Query.Answer),
		newGetEndpoint(link.CompareAPI, "The three kinds, and up to four items, on the same rows", compare.Query.Answer),
		newParameterlessEndpoint(link.FieldsAPI, "The frontmatter keys of each kind", fieldsByKind),
		newGetEndpoint(link.FlowsAPI, "The entry points", flow.Query.Answer),
		newGetEndpoint(link.RouteAPI, "The shortest chain of calls between two items", flow.RouteQuery.Answer),
		newDiagramEndpoint(link.MapAPI, "A repository, folded into its parts", flow.MapQuery.Answer),
		newGetEndpoint(link.OverlapsAPI, "Clusters of competing descriptions, the worst first", rivals.Query.Answer),
		newGetEndpoint(link.PairAPI, "One pair explained, perhaps with other descriptions", rivals.PairQuery.Answer),
		newGetEndpoint(link.RespondsAPI, "An estimate of who would answer a request", triggers.RespondQuery.Answer),
		newGetEndpoint(link.TriggersAPI, "The trigger tests, and who takes whose requests", triggers.OverviewQuery.Answer),
		newGetEndpoint(link.CopiesAPI, "How each copy stands to its upstream", copies.ReportQuery.Answer),
		newGetEndpoint(link.CopyAPI, "A copy's own edits, and what it lacks", copies.ChangesQuery.Answer),
		newGetEndpoint(link.FamiliesAPI, "The sets of copies", copies.Query.Answer),
		newGetEndpoint(link.FamilyAPI, "A set of copies, with the differences between two", copies.FamilyQuery.Answer),
		newGetEndpoint(link.RepeatedFilesAPI, "The supporting files that several skills hold", copies.RepeatedFilesQuery.Answer),
		withResponseType[plan.Listing](newRawEndpoint(link.PlanAPI, "What to clean up, the most valuable first", sendPlan, "text/csv",
			"text/markdown")),
		newCostlyEndpoint(link.ChangesAPI, "What a change does to the extensions, the remarks first", review.Query.Answer),
		newGetEndpoint(link.RevisionsAPI, "A checkout's latest branches and commits", review.RevisionsQuery.Answer),
		asPostEndpoint[drafts.Draft](newRequestAwareEndpoint(link.SimilarAPI, "Check a draft, sent as JSON or as plain text", checkDraft)),
		newGetEndpoint(link.GuideAPI, "Which kind to write, with a starter", drafts.GuideQuery.Answer),
		newRawEndpoint(link.StarterAPI, "A starter file", sendStarter, "text/plain"),
		newGetEndpoint(link.FindingsAPI, "The findings, the worst first", health.FindingsQuery.Answer),
		newCostlyEndpoint(link.FixAPI, "A proved patch for findings or for a choice, or why there is none", edit.OfferQuery.Answer),
		newParameterlessEndpoint(link.RulesAPI, "Every rule, with its examples", func(*index.Snapshot) []lint.RuleDoc { return lint.Rules() }),
		newGetEndpoint(link.UnreadAPI, "What may hold extensions and was not looked at", index.UnreadQuery.Answer),
		newGetEndpoint(link.ReposAPI, "The state of each source", index.ReposQuery.Answer),
		newGetEndpoint(link.ContextsAPI, "The projects, plugins and collections of a repository", index.PartsQuery.Answer),
		newGetEndpoint(link.LoadsAPI, "What loads in a context, and why the rest does not", health.LoadingQuery.Answer),
		newGetEndpoint(link.CostAPI, "What a context takes of the context window", health.CostQuery.Answer),
		newGetEndpoint(link.AssistantsAPI, "A repository's skills by assistant, with gaps and drifted copies", health.CoverageQuery.Answer),
		newGetEndpoint(link.UsageAPI, "What the records of use cover, and the names that matched nothing", health.UsageQuery.Answer),
		newGetEndpoint(link.HooksAPI, "A context's hooks, by event", health.HooksQuery.Answer),
		withResponseType[exportSchema](newRawEndpoint(link.ExportAPI, "The whole inventory", sendExport)),
		// The last two need no snapshot, so they answer while the sources are still being read.
		{
			method: fiber.MethodGet, path: link.EventsAPI, summary: "The progress of indexing, and an event for each new snapshot",
			otherMedia: []string{"text/event-stream"}, handle: sendEvents,
		},
		withResponseType[map[string]any](apiEndpoint{method: fiber.MethodGet, path: link.DescriptionAPI, summary: "This description",
			handle: sendOpenAPI}),
	}
}

// withResponseType declares R as the JSON response of an endpoint whose handler writes its own.
func withResponseType[R any](e apiEndpoint) apiEndpoint {
	e.responseType = reflect.TypeFor[R]()
	return e
}

// asPostEndpoint turns an endpoint into a POST whose body is JSON of the type Body.
func asPostEndpoint[Body any](e apiEndpoint) apiEndpoint {
	e.method, e.requestType = fiber.MethodPost, reflect.TypeFor[Body]()
	return e
}

func getItemHistory(r *apiRequest, query question.ByID) (detail.History, error) {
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
