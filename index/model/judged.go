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

// Inquiry is all that a judge is shown of a pair.
type Inquiry struct {
	// Pair follows from the texts below, whatever their order and place.
	Pair string      `json:"pair"`
	A    InquirySide `json:"a"`
	B    InquirySide `json:"b"`
}

// InquirySide is one item of an Inquiry.
type InquirySide struct {
	ID          string `json:"-"`
	Repo        string `json:"repo"`
	Path        string `json:"path"`
	Kind        Kind   `json:"kind"`
	Name        string `json:"name"`
	Description string `json:"description"`
	// Opening is the start of the body.
	Opening string `json:"opening,omitempty"`
	// NamesOther holds the lines that name the other item.
	NamesOther []string `json:"names_other,omitempty"`
}

// Answer is a verdict to be recorded. Its FixFor is the id of one side.
type Answer struct {
	Inquiry
	Judged
}
