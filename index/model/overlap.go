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

// Overlap is a pair of descriptions that compete for the same requests.
type Overlap struct {
	// A and B are item ids.
	A     string `json:"a"`
	B     string `json:"b"`
	Level Level  `json:"level"`
	Scope Scope  `json:"scope"`
	// Score runs from 0 to 1.
	Score float64 `json:"score"`
	// Dismissed is the reason given in .skillatlas.yaml, if any.
	Dismissed string `json:"dismissed,omitempty"`
}

// Family is a set of copies of one extension.
type Family struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Members are item ids.
	Members []string `json:"members"`
	// Identical is false once any copy has drifted, supporting files included.
	Identical bool `json:"identical"`
}
