package index

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// The orders of a Query.
const (
	OldestFirst = "oldest"
	NewestFirst = "newest"
)

// SearchResults answers a Query.
type SearchResults struct {
	question.Paging
	Hits   []Hit   `json:"hits"`
	Facets []Facet `json:"facets,omitempty"`
	// Ranked is false when the query had no words.
	Ranked bool `json:"ranked"`
	// Strong tells whether any hit is strong.
	Strong bool `json:"strong"`
	// Plausible tells whether any hit may be the thing sought. Without it, nothing is close.
	Plausible bool `json:"plausible"`
	// Meaning is "off" without a model, "indexing" while vectors are being made, and then "ready".
	Meaning string `json:"meaning"`
	// Partial is true while only names and descriptions can be searched.
	Partial bool `json:"partial,omitempty"`
	// Cause explains poor results that are due to the query: it has only punctuation, a filter's value is unknown, or the filters hide
	// a better hit.
	Cause string `json:"cause,omitempty"`
	// Unfiltered is the query's text without its filters. It is set when Cause is about the filters.
	Unfiltered string `json:"unfiltered,omitempty"`
}

// Hit is one item that matches.
type Hit struct {
	model.Ref
	Score float64 `json:"score"`
	// Strong says that the item matches enough of the query to be what the user is looking for.
	Strong bool `json:"strong"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool         `json:"byMeaning,omitempty"`
	Snippet   model.Marked `json:"snippet"`
	// SnippetPath is the supporting file that the snippet is from, if any.
	SnippetPath string `json:"snippetPath,omitempty"`
	// Copies counts the other members of its Family, which a ranked list folds into it.
	Copies  int    `json:"copies,omitempty"`
	Family  string `json:"family,omitempty"`
	Calls   int    `json:"calls,omitempty"`
	Callers int    `json:"callers,omitempty"`
	// Use is known only with records of use.
	Use ItemUse `json:"use,omitzero"`
	// Adapted says that plugins describe its copies differently, and so a ranked list keeps those apart.
	Adapted bool `json:"adapted,omitempty"`
	// Owners is Item.Owners. Changed is the day of its last commit, if known and asked for.
	Owners  []string `json:"owners,omitempty"`
	Changed string   `json:"changed,omitempty"`
}

// Facet counts the hits that each value of one key would give.
type Facet struct {
	Key    string           `json:"key"`
	Values []question.Count `json:"values"`
}
