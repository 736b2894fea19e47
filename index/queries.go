package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/question"
)

// SearchQuery asks for the items that match some words and filters. Without words, every item matches, in order of kind and name.
// A filter with an unknown value is not refused: SearchResults.Cause explains it.
type SearchQuery struct {
	Text    string `param:"q" doc:"Words, \"phrases\", -words and filters such as kind:skill. Without words, every item matches."`
	Filters Filters
	Facets  bool   `param:"facets" doc:"Add the counts for each filter."`
	Sort    string `param:"sort" doc:"oldest or newest, by the last change; with --usage also most-used, least-used or last-used."`
	Dates   bool   `param:"dates" doc:"Add each hit's last change. facets, sort and changed imply it."`
	question.Page
}

// Answer runs the search.
func (q SearchQuery) Answer(ctx context.Context, s *Snapshot) (SearchResults, error) {
	return s.Search(ctx, q)
}

// Filters holds the accepted values of each search filter, by the filter's key. For every key, an item must have one of the listed values.
type Filters map[string][]string

var filterDescriptions = map[string]string{
	"kind":      "Only these kinds.",
	"repo":      "Only these repositories.",
	"context":   "Only the items of these packages, plugins or collections, by the ids that /contexts gives.",
	"contents":  "Only what these plugins hold, shared files included, by the ids that /contexts gives.",
	"plugin":    "Only these plugins.",
	"status":    "Only these statuses.",
	"model":     "Only items that choose these models.",
	"tool":      "Only items that list these tools.",
	"uses":      "Only items with these capabilities, by the keys that /compare gives.",
	"assistant": "Only what these read: claude-code, codex, cursor, copilot, gemini or opencode.",
	"owner":     "Only what these own, spelled as in the items' owners.",
	"changed":   "Only what last changed in a period, such as 2025, <2025-06 or >=2025-06-30.",
}

// Parameters lists one URL parameter for each search filter.
func (Filters) Parameters() []question.Parameter {
	parameters := make([]question.Parameter, len(facets))
	for i, f := range facets {
		parameters[i] = question.Parameter{Name: f.key, Type: "array", Description: filterDescriptions[f.key]}
	}
	return parameters
}

// ReposQuery asks for the state of each source.
type ReposQuery struct{ question.Page }

// Answer lists the repositories, with those that could not be read first.
func (q ReposQuery) Answer(_ context.Context, s *Snapshot) (RepoList, error) {
	return s.ListRepos(q.Page), nil
}

// PartsQuery asks for the projects, plugins and collections of a repository.
type PartsQuery struct {
	Repo string `param:"repo" doc:"The repository. Without one, the repositories are listed."`
}

// Answer checks the query and lists the parts.
func (q PartsQuery) Answer(_ context.Context, s *Snapshot) ([]Part, error) {
	return s.Parts(q.Repo), s.CheckRepo(q.Repo)
}
