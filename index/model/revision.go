package model

// Revision is one end of a change. The zero value is the working tree.
type Revision struct {
	// Name is the revision as it was asked for.
	Name   string `json:"name,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// Setting is one value of a settings file, or one entry of .skillatlas.yaml or of the verdicts beside it.
type Setting struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Key joins the keys above the value with dots, as in "permissions.allow". Each value of a list is a Setting.
	Key string `json:"key"`
	// Value is masked.
	Value string `json:"value"`
}

// RecentRevisions are what a reader is likely to compare, the newest first.
type RecentRevisions struct {
	Branches []string `json:"branches"`
	Commits  []Commit `json:"commits"`
}
