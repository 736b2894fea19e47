package model

// Level says how strongly the descriptions of two items overlap.
type Level string

// The levels of overlap.
const (
	Conflict Level = "conflict" // both claim the same main job
	Near     Level = "near"     // their jobs are related, but not the same
)

// Scope tells how close two overlapping items are: in one session, one repository or different ones.
type Scope string

// The scopes of an overlap, from the most serious to the least serious.
const (
	SameContext Scope = "context" // they load together
	SameRepo    Scope = "repo"
	Across      Scope = "across"
)

// Relation says why two items are meant to have overlapping descriptions.
type Relation string

// Wrapper is the relation of an item that only hands its work to another.
const Wrapper Relation = "wrapper"

// PairKey identifies two ids or names, whichever comes first.
func PairKey(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

// Overlap is a pair of descriptions that compete for the same requests.
type Overlap struct {
	// A and B are item ids.
	A     string `json:"a"`
	B     string `json:"b"`
	Level Level  `json:"level"`
	Scope Scope  `json:"scope"`
	// Score measures how similar the two descriptions are, from 0 to 1.
	Score float64 `json:"score"`
	// Relation is set if the two items are meant to overlap, for example because one item only calls the other.
	Relation Relation `json:"relation,omitempty"`
	// Front is set if one item is only a wrapper that calls the other, and is the id of the wrapper. It is empty if only a language model's
	// verdict says that the pair is a wrapper.
	Front string `json:"front,omitempty"`
	// Dismissed is the reason given in .skillatlas.yaml, if any.
	Dismissed string `json:"dismissed,omitempty"`
	// Judged is a language model's verdict on the pair, and determines Level and Relation. A conflict without a verdict is reported only as
	// a possible conflict.
	Judged *Judged `json:"judged,omitempty"`
}

// Possible tells whether the pair is rated a conflict from its descriptions alone, with no verdict from a judge.
func (o Overlap) Possible() bool { return o.Level == Conflict && o.Judged == nil }

// Standing returns a short label for the overlap: the language model's verdict, the relation between the items, "possible conflict" or the
// overlap's level.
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
