package model

// Ruling is what a judge, which is a language model, decides about two overlapping items.
type Ruling string

// The decisions that a language model can give about a pair of overlapping items.
const (
	RuledConflict Ruling = "conflict" // both claim the same main job
	RuledWrapper  Ruling = "wrapper"  // one only hands its work to the other
	RuledNear     Ruling = "near"     // related jobs, with a clear boundary between them
	RuledDistinct Ruling = "distinct"
)

// Rulings lists every ruling.
func Rulings() []Ruling { return []Ruling{RuledConflict, RuledWrapper, RuledNear, RuledDistinct} }

// Judged is a language model's verdict on whether two items conflict. The model wrote the text fields, so they are untrusted.
type Judged struct {
	Verdict Ruling `json:"verdict"`
	Reason  string `json:"reason"`
	// By is the name of the program or language model that gave the verdict.
	By string `json:"by"`
	// Request is an example of a user's request that either item would take.
	Request string `json:"request,omitempty"`
	// Fix is a proposed description for the item whose id is FixFor.
	Fix    string `json:"fix,omitempty"`
	FixFor string `json:"fixFor,omitempty"`
}
