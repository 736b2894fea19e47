package rivals

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Rival is an item whose description competes with a given one.
type Rival struct {
	model.Ref
	Level model.Level `json:"level,omitempty"`
	Scope model.Scope `json:"scope,omitempty"`
	Score float64     `json:"score"`
	// Relation and Front are set as in Overlap, where the two do not compete after all.
	Relation model.Relation `json:"relation,omitempty"`
	Front    string         `json:"front,omitempty"`
	// Judged is the verdict on the two, if there is one.
	Judged *model.Judged `json:"judged,omitempty"`
}

// Standing returns the label of the overlap with this rival. See model.Overlap.Standing.
func (r Rival) Standing() string {
	return model.Overlap{Level: r.Level, Relation: r.Relation, Judged: r.Judged}.Standing()
}

// Responders estimates which items of a context would answer a request.
type Responders struct {
	Context    *model.Context `json:"context,omitempty"`
	Candidates []Candidate    `json:"candidates"`
	// Apart holds the items that match but cannot start by themselves.
	Apart []Candidate `json:"apart"`
	// Nobody is true if a request was given and no item matches it. Claude would then answer by itself.
	Nobody bool `json:"nobody"`
	// Note remarks on a near tie.
	Note string `json:"note,omitempty"`
}

// Candidate is an item that matches a request.
type Candidate struct {
	model.Ref
	Score float64 `json:"score"`
	// Text is its listing, with the request's words marked.
	Text model.Marked `json:"text"`
	// Reason says why it cannot start by itself, if so.
	Reason string `json:"reason,omitempty"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

// Wording is a trial text for an item's description and when_to_use. If only Description is set, it replaces both. Otherwise a
// nil field is left as it is.
type Wording struct{ Description, WhenToUse *string }

// Trial is the result of scoring a pair with edited descriptions. No file is changed.
type Trial struct {
	Pair Pair `json:"pair"`
	// Before is the pair as the files stand.
	Before model.Overlap `json:"before"`
	// FirstText and SecondText are the texts that were scored: the description, then when_to_use.
	FirstText  string `json:"firstText"`
	SecondText string `json:"secondText"`
	// FirstDescription and SecondDescription are those texts without when_to_use.
	FirstDescription  string `json:"firstDescription"`
	SecondDescription string `json:"secondDescription"`
	// FirstWhenToUse and SecondWhenToUse are the when_to_use texts. They are nil for an item that has none.
	FirstWhenToUse  *string `json:"firstWhenToUse,omitempty"`
	SecondWhenToUse *string `json:"secondWhenToUse,omitempty"`
	// Voided says that the verdict in Before does not hold for the edited texts.
	Voided bool `json:"voided,omitempty"`
	// NearFrom and ConflictFrom are the scores at which the levels begin.
	NearFrom     float64 `json:"nearFrom"`
	ConflictFrom float64 `json:"conflictFrom"`
}

// Pair is an overlap with its explanation.
type Pair struct {
	model.Overlap
	First  Side `json:"first"`
	Second Side `json:"second"`
	// Quoted holds the trigger phrases that both put in quotation marks.
	Quoted []string `json:"quoted,omitempty"`
	// Handoff is the call with which a wrapper passes its work to the other item.
	Handoff *model.Edge `json:"handoff,omitempty"`
	// Advice lists what could settle it, the likeliest first.
	Advice []Advice `json:"advice"`
	// Dismissal is the entry for .skillatlas.yaml that accepts the pair. It is
	// empty for a pair that is not listed.
	Dismissal string `json:"dismissal"`
	// JudgeWith is the command that settles a possible conflict.
	JudgeWith string `json:"judgeWith,omitempty"`
}

// Side is one item of a pair.
type Side struct {
	model.Ref
	// Text is its listing, with the shared phrases marked.
	Text model.Marked `json:"text"`
	// Only holds the most distinctive words that the other item lacks.
	Only []string `json:"only,omitempty"`
	// Broad counts its rivals, if its description is so broad that they are many.
	Broad int `json:"broad,omitempty"`
}

// Advice is one way to settle an overlap. Backticks in its text mark code.
type Advice struct {
	Action string `json:"action"`
	Text   string `json:"text"`
}

// Cluster is a few items that compete for the same requests.
type Cluster struct {
	// Worst is its highest-scoring pair, and Others hold the rest. A judged pair has no others.
	Worst  Pair          `json:"worst"`
	Others []ClusterPair `json:"others,omitempty"`
	// Size counts its items.
	Size int `json:"size"`
	// Repeats counts the further pairs between copies of the same items.
	Repeats int `json:"repeats,omitempty"`
}

// ClusterPair is a further overlap in a cluster.
type ClusterPair struct {
	A     model.Ref `json:"a"`
	B     model.Ref `json:"b"`
	Score float64   `json:"score"`
}

// ClusterList is one page of the clusters. Its counts are numbers of pairs.
type ClusterList struct {
	question.Paging
	Clusters  []Cluster        `json:"clusters"`
	Levels    []question.Count `json:"levels"`
	Scopes    []question.Count `json:"scopes"`
	Repos     []question.Count `json:"repos"`
	Dismissed int              `json:"dismissed"`
	// Pairs counts the pairs in all the clusters, while Total counts the clusters.
	Pairs int `json:"pairs"`
	// Wrappers counts the pairs in which one item only calls the other. They do not compete, so Levels leaves them out.
	Wrappers int `json:"wrappers"`
	// Possible counts those of the conflicts in Levels that have no verdict.
	Possible int `json:"possible"`
	// Cleared counts the pairs that were judged to be no conflict.
	Cleared int `json:"cleared"`
}
