package index

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
)

// These are the sort orders that a SearchQuery can ask for.
const (
	OldestFirst = "oldest"
	NewestFirst = "newest"
)

// SearchResults is the answer to a SearchQuery.
type SearchResults struct {
	question.Paging
	Hits   []Hit   `json:"hits"`
	Facets []Facet `json:"facets,omitempty"`
	// Ranked is true if the hits are ordered by relevance, and false if the query had no words to rank by.
	Ranked bool `json:"ranked"`
	// Strong is true if some hit matches the query well enough to be what the user is looking for.
	Strong bool `json:"strong"`
	// Plausible is true if some hit may be what the user is looking for. If it is false, all hits are poor matches.
	Plausible bool `json:"plausible"`
	// Corrections lists the words that were searched for beside those that seemed unfinished or mistyped.
	Corrections search.Corrections `json:"corrections,omitempty"`
	// OtherLanguage is true if the query is in another script than most descriptions, and no multilingual model is in use.
	OtherLanguage bool `json:"otherLanguage,omitempty"`
	// Meaning is the state of semantic search: "off" without an embedding model, "indexing" while embeddings are computed,
	// and then "ready".
	Meaning string `json:"meaning"`
	// Partial is true while only names and descriptions can be searched.
	Partial bool `json:"partial,omitempty"`
	// Cause explains poor results that are due to the query: it has only punctuation, a filter's value is unknown, or the filters hide
	// a better hit.
	Cause string `json:"cause,omitempty"`
	// Unfiltered is the query's text without its filters. It is set when Cause is about the filters.
	Unfiltered string `json:"unfiltered,omitempty"`
}

// Hit is one item that matches a search query.
type Hit struct {
	model.Ref
	Score float64 `json:"score"`
	// Strong says that the item matches enough of the query to be what the user is looking for.
	Strong bool `json:"strong"`
	// ByMeaning is true if the item has none of the query's words and was found only by semantic search.
	ByMeaning bool         `json:"byMeaning,omitempty"`
	Snippet   model.Marked `json:"snippet"`
	// SnippetPath is the supporting file that the snippet is from, if any.
	SnippetPath string `json:"snippetPath,omitempty"`
	// Copies counts the other copies of this item. A list ranked by relevance shows all the copies as this one hit.
	Copies  int    `json:"copies,omitempty"`
	Family  string `json:"family,omitempty"`
	Calls   int    `json:"calls,omitempty"`
	Callers int    `json:"callers,omitempty"`
	// Use says how often the item was used. It is filled only if the user supplied usage records.
	Use ItemUse `json:"use,omitzero"`
	// Adapted is true if several plugins hold copies of this item with different descriptions. A ranked list shows such
	// copies as separate hits.
	Adapted bool `json:"adapted,omitempty"`
	// Owners lists the item's code owners. Changed is the day of the item's last commit, if that day is known and the query asked for it.
	Owners  []string `json:"owners,omitempty"`
	Changed string   `json:"changed,omitempty"`
}

// Facet lists the values of one search filter, each with the number of hits that choosing the value would give.
type Facet struct {
	Key    string           `json:"key"`
	Values []question.Count `json:"values"`
}
