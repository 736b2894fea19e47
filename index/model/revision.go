package model

// Revision is one end of a change. The zero value is the working tree.
type Revision struct {
	// Name is the revision as it was asked for.
	Name   string `json:"name,omitempty"`
	Commit string `json:"commit,omitempty"`
}
