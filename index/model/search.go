package model

// Query asks for items.
type Query struct {
	// Text may hold words, "phrases", -words and filters such as kind:skill.
	// Without words, every item matches, in order of kind and name.
	Text string
	// Filters holds further values by facet key. Values of one key are alternatives.
	Filters map[string][]string
	Window
	// Facets asks for the counts beside the hits.
	Facets bool
	// Sort is OldestFirst or NewestFirst, by the last change, or MostUsed, LeastUsed or LastUsed.
	// Empty means by rank, or without words by kind and name.
	Sort string
	// Dates asks for each hit's last change. Facets, Sort and a filter by age imply it.
	Dates bool
}

// The orders of a Query.
const (
	OldestFirst = "oldest"
	NewestFirst = "newest"
)

// Results answers a Query.
type Results struct {
	Paging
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
	// Cause says why the hits are not those sought, where the query is at fault: it has only
	// punctuation, a filter's value is unknown, or the filters hide a better hit.
	Cause string `json:"cause,omitempty"`
	// Unfiltered is the query's text without its filters. It comes with a Cause that lies in them.
	Unfiltered string `json:"unfiltered,omitempty"`
}

// Hit is one item that matches.
type Hit struct {
	Ref
	Score float64 `json:"score"`
	// Strong says that it covers enough of the query to be the thing sought.
	Strong bool `json:"strong"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool   `json:"byMeaning,omitempty"`
	Snippet   Marked `json:"snippet"`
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
	Key    string  `json:"key"`
	Values []Count `json:"values"`
}

// Progress tells how far indexing has come.
type Progress struct {
	// Read is true once there is a snapshot, and Ready once search covers it.
	Read  bool `json:"read"`
	Ready bool `json:"ready"`
	// Done and Total count repositories, and once those are read, documents.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Version rises whenever answers may change, as with each new snapshot, and across restarts too.
	Version int `json:"version"`
	// Notice is a trouble that concerns no one repository.
	Notice string `json:"notice,omitempty"`
	// Meaning is MeaningOff, MeaningIndexing or MeaningReady.
	Meaning string `json:"meaning"`
	// VectorsDone and VectorsTotal count the vectors that the last change called for.
	VectorsDone  int `json:"vectorsDone,omitempty"`
	VectorsTotal int `json:"vectorsTotal,omitempty"`
	// ModelError says why the model cannot be used. Meaning is then off.
	ModelError string `json:"modelError,omitempty"`
	// ModelDeclined is true if the user has turned matching by meaning off.
	ModelDeclined bool `json:"modelDeclined,omitempty"`
}

// WantsModel tells whether to suggest a model: there is none, and the user has not turned it off.
func (p Progress) WantsModel() bool {
	return p.Meaning == MeaningOff && p.ModelError == "" && !p.ModelDeclined
}

// The states of matching by meaning.
const (
	MeaningOff      = "off"      // there is no model
	MeaningIndexing = "indexing" // some vectors are still to be made
	MeaningReady    = "ready"
)
