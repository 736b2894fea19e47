package web

import (
	"reflect"
	"slices"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index/model"
)

func text(name, meaning string) parameter { return parameter{name, "string", meaning} }

func paged(parameters ...parameter) []parameter { return slices.Concat(parameters, paging) }

var (
	inRepo    = text("repo", "Only this repository.")
	onItem    = text("item", "Only what concerns the item with this id.")
	inContext = text("context", "A context's id. The default is the fullest top folder.")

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
		get("/overview", "Counts, and the worst conflicts and findings", (*request).overview),
		get("/search", "Search or list the items", (*request).search, searchParameters...),
		get("/items/:id", "An item with its edges, rivals, copies and findings", (*request).detail),
		{method: fiber.MethodGet, path: "/items/:id/source", summary: "An item's file, with secrets masked", media: "text/plain", handle: sendSource,
			parameters: []parameter{text("path", "A supporting file or script, in place of its own file.")}},
		drawn("/items/:id/flow", "What an item calls, or what calls it", (*request).flow, flowParameters...),
		get("/items/:id/impact", "What a rename or removal would break", (*request).impact, paging...),
		get("/items/:id/anatomy", "How a skill is built", (*request).anatomy),
		get("/items/:id/start", "What an agent's context starts with", (*request).agentStart),
		get("/items/:id/history", "An item's last commits", (*request).history),
		get("/compare", "The three kinds, and up to four items, on the same rows", (*request).comparison, parameter{"id", "array", "The items' ids."}),
		get("/fields", "The frontmatter keys of each kind", (*request).fields),
		get("/flows", "The entry points", (*request).flows, paged(text("q", "Words in the name, the description or a call."), inRepo, text("plugin", "Only this plugin."))...),
		get("/route", "The shortest chain of calls between two items", (*request).route, text("a", "An item's id."), text("b", "The other's id.")),
		drawn("/map", "A repository, folded into its parts", (*request).repoMap, text("repo", "The repository."), parameter{"open", "array", "The node ids of the groups to unfold."}),
		get("/overlaps", "Clusters of competing descriptions, the worst first", (*request).overlaps, paged(
			text("level", "conflict (the default), near or all."), text("scope", "context, repo or across."), inRepo, onItem,
			parameter{"dismissed", "boolean", "The dismissed pairs, in place of the others."})...),
		get("/overlaps/pair", "One pair explained, perhaps with other descriptions", (*request).pair,
			text("a", "An item's id."), text("b", "The other's id."), text("first", "A description to try for a."), text("second", "A description to try for b."),
			parameter{"edited", "boolean", "Take a missing first or second for an empty description."}),
		get("/responds", "An estimate of who would answer a request", (*request).responders, text("q", "The request."), inContext),
		get("/families", "The sets of copies", (*request).families, paged(inRepo, text("state", "drifted or identical."))...),
		get("/families/:id", "A set of copies, with the differences between two", (*request).family, paged(text("from", "A member's id."), text("to", "Another's id."))...),
		get("/repeated-files", "The supporting files that several skills hold", (*request).repeatedFiles, paging...),
		post[model.Draft]("/similar", "Check a draft, sent as JSON or as plain text", (*request).similar, text("name", "Its name."), text("kind", "skill, agent or command.")),
		get("/guide", "Which kind to write, with a starter", (*request).guide, guideParameters...),
		{method: fiber.MethodGet, path: "/guide/file", summary: "A starter file", media: "text/plain", handle: sendStarter,
			parameters: append([]parameter{{"file", "integer", "Which of the outcome's files, from 0."}}, guideParameters...)},
		get("/findings", "The findings, the worst first", (*request).findings, paged(
			inRepo, onItem, text("rule", "Only this rule."), text("severity", "error, warning or note."),
			parameter{"silenced", "boolean", "The silenced findings, in place of the others."})...),
		get("/rules", "Every rule, with its examples", (*request).rules),
		get("/repos", "The state of each source", (*request).repos, paging...),
		get("/contexts", "The projects, plugins and collections of a repository", (*request).parts, text("repo", "The repository. Without one, the repositories are listed.")),
		get("/loads", "What loads in a context, and why the rest does not", (*request).loading, paged(inContext, text("kind", "Only this kind."), text("status", "Only this status."))...),
		get("/cost", "What a context takes of the context window", (*request).cost, paged(inContext, parameter{"window", "integer", "The context window, in tokens."})...),
		get("/hooks", "A context's hooks, by event", (*request).timeline, inContext),
		{method: fiber.MethodGet, path: "/export", summary: "The whole inventory", gives: reflect.TypeFor[export](), handle: sendExport},
		{method: fiber.MethodGet, path: "/events", summary: "The progress of indexing, and word of each new snapshot", media: "text/event-stream", handle: sendEvents},
		{method: fiber.MethodGet, path: "/openapi.json", summary: "This description", gives: reflect.TypeFor[map[string]any](), handle: sendOpenAPI},
	}
}
