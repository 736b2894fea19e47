package model

import "time"

// Repo is one repository of a snapshot.
type Repo struct {
	// Name is unique in the snapshot.
	Name string `json:"name"`
	// Dir is its folder on this machine, unless it was cloned from a URL.
	Dir string `json:"-"`
	// Personal marks the home folder, read with --user.
	Personal bool `json:"personal,omitempty"`
	// PathPrefix goes before a personal path to tell it from a project's: "~/" or "$CLAUDE_CONFIG_DIR/".
	PathPrefix string `json:"-"`
	// URL is the address that it was cloned from, without credentials.
	URL    string `json:"url,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit,omitempty"`
	Items  int    `json:"items"`
	// InUse holds the ids of the assistants that it uses, with spaces between them. See Uses.
	InUse string `json:"-"`
	// Refreshed is when it was last read, or fetched, without error.
	Refreshed time.Time `json:"refreshed,omitzero"`
	// Pending is true until the first attempt to read it has ended.
	Pending bool `json:"pending,omitempty"`
	// Error is why the last attempt failed. The items are then the last good ones.
	Error string `json:"error,omitempty"`
	// Notice describes a mistake in the source that was worked around while reading it.
	Notice string `json:"notice,omitempty"`
	// Polling says why its folder is polled and not watched, if so.
	Polling string `json:"polling,omitempty"`
}
