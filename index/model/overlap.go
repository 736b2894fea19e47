package model

// Level grades an overlap.
type Level string

// The levels of overlap.
const (
	Conflict Level = "conflict" // both claim the same main job
	Near     Level = "near"     // neighbours
)

// Scope tells when two items meet.
type Scope string

// The scopes, from the most pressing.
const (
	SameContext Scope = "context" // they load together
	SameRepo    Scope = "repo"
	Across      Scope = "across"
)

// Relation tells how two overlapping items belong together.
type Relation string

// Wrapper is the relation of an item that only fronts another.
const Wrapper Relation = "wrapper"

// Overlap is a pair of descriptions that compete for the same requests.
type Overlap struct {
	// A and B are item ids.
	A     string `json:"a"`
	B     string `json:"b"`
	Level Level  `json:"level"`
	Scope Scope  `json:"scope"`
	// Score runs from 0 to 1.
	Score float64 `json:"score"`
	// Relation is set where the two are not rivals by design.
	Relation Relation `json:"relation,omitempty"`
	// Front is the id of the side of a wrapper that hands its work to the other.
	// It is empty where only a verdict makes the pair a wrapper.
	Front string `json:"front,omitempty"`
	// Dismissed is the reason given in .skillatlas.yaml, if any.
	Dismissed string `json:"dismissed,omitempty"`
	// Judged is a judge's verdict, which Level and Relation follow. Without one, a conflict is only a possible one.
	Judged *Judged `json:"judged,omitempty"`
}

// Possible tells whether the pair is a conflict by its words alone, with no verdict.
func (o Overlap) Possible() bool { return o.Level == Conflict && o.Judged == nil }

// Standing says what is known of the pair: a verdict, a relation, "possible conflict" or a level.
func (o Overlap) Standing() string {
	switch {
	case o.Judged != nil:
		return string(o.Judged.Verdict)
	case o.Relation != "":
		return string(o.Relation)
	case o.Possible():
		return "possible conflict"
	}
	return string(o.Level)
}

// Pair is an overlap with its explanation.
type Pair struct {
	Overlap
	First  Side `json:"first"`
	Second Side `json:"second"`
	// Quoted holds the trigger phrases that both put in quotation marks.
	Quoted []string `json:"quoted,omitempty"`
	// Handoff is the line at which a wrapper's front hands its work on.
	Handoff *Edge `json:"handoff,omitempty"`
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
	Ref
	// Text is its listing, with the shared phrases marked.
	Text Marked `json:"text"`
	// Only holds the most telling words that the other side lacks.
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
	A     Ref     `json:"a"`
	B     Ref     `json:"b"`
	Score float64 `json:"score"`
}

// ClusterList is a part of the clusters. Its counts are of pairs.
type ClusterList struct {
	Paging
	Clusters  []Cluster `json:"clusters"`
	Levels    []Count   `json:"levels"`
	Scopes    []Count   `json:"scopes"`
	Repos     []Count   `json:"repos"`
	Dismissed int       `json:"dismissed"`
	// Pairs counts the pairs in all the clusters, which Total counts.
	Pairs int `json:"pairs"`
	// Wrappers counts the pairs that are no rivals, and so are not in Levels.
	Wrappers int `json:"wrappers"`
	// Possible counts those of the conflicts in Levels that have no verdict.
	Possible int `json:"possible"`
	// Cleared counts the pairs that were judged to be no conflict.
	Cleared int `json:"cleared"`
}
