package model

// Ruling is what a judge says of a pair.
type Ruling string

// The rulings.
const (
	RuledConflict Ruling = "conflict" // both claim the same main job
	RuledWrapper  Ruling = "wrapper"  // one only fronts the other
	RuledNear     Ruling = "near"     // neighbours with a boundary
	RuledDistinct Ruling = "distinct"
)

// Rulings lists them all.
func Rulings() []Ruling { return []Ruling{RuledConflict, RuledWrapper, RuledNear, RuledDistinct} }

// Judged is a judge's verdict on a pair. Its texts are a model's, and untrusted.
type Judged struct {
	Verdict Ruling `json:"verdict"`
	Reason  string `json:"reason"`
	// By names the program or model that judged.
	By string `json:"by"`
	// Request is one that either item would take.
	Request string `json:"request,omitempty"`
	// Fix is a proposed description for the item whose id is FixFor.
	Fix    string `json:"fix,omitempty"`
	FixFor string `json:"fixFor,omitempty"`
}
