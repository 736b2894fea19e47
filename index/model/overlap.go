package model

// Level grades an overlap.
type Level string

// The levels of overlap.
const (
	Conflict Level = "conflict" // both claim the same main job
	Near     Level = "near"     // their jobs are related, but not the same
)

// Scope tells how close two overlapping items are: in one session, one repository or different ones.
type Scope string

// The scopes, starting with the one that matters most.
const (
	SameContext Scope = "context" // they load together
	SameRepo    Scope = "repo"
	Across      Scope = "across"
)

// Relation tells how two overlapping items belong together.
type Relation string

// Wrapper is the relation of an item that only hands its work to another.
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
	// Relation is set where the two are meant to overlap.
	Relation Relation `json:"relation,omitempty"`
	// Front is the id of the side of a wrapper that hands its work to the other.
	// It is empty where only a verdict makes the pair a wrapper.
	Front string `json:"front,omitempty"`
	// Dismissed is the reason given in .skillatlas.yaml, if any.
	Dismissed string `json:"dismissed,omitempty"`
	// Judged is a judge's verdict, which Level and Relation follow. Without one, a conflict is only a possible one.
	Judged *Judged `json:"judged,omitempty"`
}

// Possible tells whether the pair is rated a conflict from its descriptions alone, with no verdict from a judge.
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
