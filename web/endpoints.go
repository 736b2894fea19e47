package web

import (
	"reflect"
	"slices"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/views/link"
)

func text(name, meaning string) parameter { return parameter{name, "string", meaning} }

func paged(parameters ...parameter) []parameter { return slices.Concat(parameters, paging) }

var (
	inRepo     = text("repo", "Only this repository.")
	inCheckout = text("repo", "The repository. The default is the first with a history.")
	onItem     = text("item", "Only what concerns the item with this id.")
	inContext  = text("context", "A context's id. The default is the fullest top folder.")

	searchParameters = paged(
		text("q", `Words, "phrases", -words and filters such as kind:skill. Without words, every item matches.`),
		parameter{"facets", "boolean", "Add the counts for each filter."},
		parameter{"kind", "array", "Only these kinds."},
		parameter{"repo", "array", "Only these repositories."},
		parameter{"context", "array", "Only the own items of the contexts with these ids."},
		parameter{"plugin", "array", "Only these plugins."},
		parameter{"status", "array", "Only these statuses."},
		parameter{"model", "array", "Only items that choose these models."},
		parameter{"tool", "array", "Only items that list these tools."},
		parameter{"assistant", "array", "Only what these read: claude-code, codex, cursor, copilot, gemini or opencode."},
		parameter{"owner", "array", "Only what these own, spelled as in the items' owners."},
		parameter{"changed", "array", "Only what last changed in a period, such as 2025, <2025-06 or >=2025-06-30."},
		text("sort", "oldest or newest, by the last change; with --usage also most-used, least-used or last-used."),
		parameter{"dates", "boolean", "Add each hit's last change. facets, sort and changed imply it."},
		parameter{"uses", "array", "Only items with these capabilities, by the keys that /compare gives."},
	)
	flowParameters = []parameter{
		{"depth", "integer", "How many hops to follow: 2 by default, 6 at most."},
		{"breadth", "integer", "How many neighbours to draw: 12 by default, 100 at most."},
		text("direction", "out, in or both. The default is out, or both for an item that calls nothing."),
		{"mentions", "boolean", "Add the edges that are not calls."},
		{"hide", "array", "The ids of the items whose branches to leave out."},
	}
	guideParameters = []parameter{
		text("answers", "A y or an n for each question so far."),
		text("name", "The name for the starter file."),
		text("description", "The description for the starter file."),
	}
)

func endpoints() []endpoint {
	return []endpoint{
		get(link.OverviewAPI, "Counts, and the worst conflicts and findings", (*request).Overview),
		get(link.SearchAPI, "Search or list the items", (*request).Search, searchParameters...),
		get(link.ItemAPI, "An item with its edges, rivals, copies and findings", (*request).Detail),
		{
			method: fiber.MethodGet, path: link.SourceAPI, summary: "An item's file, with secrets masked", media: "text/plain",
			handle: sendSource, parameters: []parameter{text("path", "A supporting file or script, in place of its own file.")},
		},
		drawn(link.FlowAPI, "What an item calls, or what calls it", (*request).Flow, flowParameters...),
		get(link.ImpactAPI, "An item's callers, and every line that names it", (*request).Impact,
			paged(text("use", "Only these lines: call, may-call, declared, named, namesake, word or own."))...),
		get(link.AnatomyAPI, "How a skill is built", (*request).Anatomy),
		get(link.StartAPI, "What an agent's context starts with", (*request).AgentStart),
		get(link.HistoryAPI, "An item's last commits", (*request).History),
		get(link.InstallAPI, "How to get an item: the lines that install it, or what its zip holds", (*request).Install),
		get(link.CompareAPI, "The three kinds, and up to four items, on the same rows", (*request).Comparison,
			parameter{"id", "array", "The items' ids."}),
		get(link.FieldsAPI, "The frontmatter keys of each kind", (*request).Fields),
		get(link.FlowsAPI, "The entry points", (*request).Flows,
			paged(text("q", "Words in the name, the description or a call."), inRepo, text("plugin", "Only this plugin."))...),
		get(link.RouteAPI, "The shortest chain of calls between two items", (*request).Route, text("a", "An item's id."),
			text("b", "The other's id.")),
		drawn(link.MapAPI, "A repository, folded into its parts", (*request).RepoMap, text("repo", "The repository."),
			parameter{"open", "array", "The node ids of the groups to unfold."}),
		get(link.OverlapsAPI, "Clusters of competing descriptions, the worst first", (*request).Overlaps, paged(
			text("level", "conflict (the default), near or all."), text("scope", "context, repo or across."), inRepo, onItem,
			text("relation", "wrapper, for the pairs in which one item fronts the other, in place of the rivals."),
			parameter{"cleared", "boolean", "The pairs that were judged to be no conflict, in place of the others."},
			parameter{"dismissed", "boolean", "The dismissed pairs, in place of the others."})...),
		get(link.PairAPI, "One pair explained, perhaps with other descriptions", (*request).Pair,
			text("a", "An item's id."), text("b", "The other's id."),
			text("first", "A description to try for a. Without first_when, it replaces when_to_use too."),
			text("second", "A description to try for b. Without second_when, it replaces when_to_use too."),
			text("first_when", "A when_to_use to try for a."), text("second_when", "A when_to_use to try for b."),
			parameter{"edited", "boolean", "Take each missing text for an empty one."}),
		get(link.RespondsAPI, "An estimate of who would answer a request", (*request).Responders, text("q", "The request."), inContext),
		get(link.FamiliesAPI, "The sets of copies", (*request).Families, paged(inRepo, text("state", "drifted or identical."))...),
		get(link.FamilyAPI, "A set of copies, with the differences between two", (*request).Family,
			paged(text("from", "A member's id."), text("to", "Another's id."))...),
		get(link.RepeatedFilesAPI, "The supporting files that several skills hold", (*request).RepeatedFiles, paging...),
		planEndpoint(),
		get(link.ChangesAPI, "What a change does to the extensions, the remarks first", (*request).Changes, paged(inCheckout,
			text("base", "A branch, tag or commit. The default is the default branch."),
			text("head", "A branch, tag or commit. The default is the working tree."),
			text("only", "remarks, added, removed, renamed or changed."))...),
		get(link.RevisionsAPI, "A checkout's latest branches and commits", (*request).RecentRevisions, inCheckout),
		post[drafts.Draft](link.SimilarAPI, "Check a draft, sent as JSON or as plain text", (*request).similar, text("name", "Its name."),
			text("kind", "skill, agent or command.")),
		get(link.GuideAPI, "Which kind to write, with a starter", (*request).Guide, guideParameters...),
		{method: fiber.MethodGet, path: link.StarterAPI, summary: "A starter file", media: "text/plain", handle: sendStarter,
			parameters: append([]parameter{{"file", "integer", "Which of the outcome's files, from 0."}}, guideParameters...)},
		get(link.FindingsAPI, "The findings, the worst first", (*request).Findings, paged(
			inRepo, onItem, text("rule", "Only this rule."), text("severity", "error, warning or note."),
			text("cause", "Every finding of this cause. Without it or an item, the first stands for the rest."),
			parameter{"silenced", "boolean", "The silenced findings, in place of the others."})...),
		get(link.RulesAPI, "Every rule, with its examples", (*request).Rules),
		get(link.ReposAPI, "The state of each source", (*request).Repos, paging...),
		get(link.ContextsAPI, "The projects, plugins and collections of a repository", (*request).Parts,
			text("repo", "The repository. Without one, the repositories are listed.")),
		get(link.LoadsAPI, "What loads in a context, and why the rest does not", (*request).Loading,
			paged(inContext, text("kind", "Only this kind."), text("status", "Only this status."))...),
		get(link.CostAPI, "What a context takes of the context window", (*request).Cost,
			paged(inContext, parameter{"window", "integer", "The context window, in tokens."})...),
		get(link.AssistantsAPI, "A repository's skills by assistant, with gaps and drifted copies", (*request).Coverage,
			paged(text("repo", "The repository. The default is the first that uses another assistant."), text("state", "gap or drifted."))...),
		get(link.UsageAPI, "What the records of use cover, and the names that matched nothing", (*request).Usage, paged()...),
		get(link.HooksAPI, "A context's hooks, by event", (*request).Timeline, inContext),
		{
			method: fiber.MethodGet, path: link.ExportAPI, summary: "The whole inventory", gives: reflect.TypeFor[export](),
			handle: sendExport,
		},
		{
			method: fiber.MethodGet, path: link.EventsAPI, summary: "The progress of indexing, and word of each new snapshot",
			media: "text/event-stream", handle: sendEvents,
		},
		{
			method: fiber.MethodGet, path: link.DescriptionAPI, summary: "This description", gives: reflect.TypeFor[map[string]any](),
			handle: sendOpenAPI,
		},
	}
}
