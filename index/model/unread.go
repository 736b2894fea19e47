package model

// Unread is a file or folder that was not looked at. No verdict covers it, and each says so.
type Unread struct {
	Repo string `json:"repo,omitempty"`
	Path string `json:"path"`
	// Reason continues the sentence "It was not read, because".
	Reason string `json:"reason"`
}
