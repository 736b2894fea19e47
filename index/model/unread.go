package model

// Unread is a file or folder that skillatlas could not read or chose to skip. No result covers such a file, and each result says so.
type Unread struct {
	Repo string `json:"repo,omitempty"`
	Path string `json:"path"`
	// Reason continues the sentence "It was not read, because".
	Reason string `json:"reason"`
}
