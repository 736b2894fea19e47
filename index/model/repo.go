package model

import "time"

// Repo is one repository of a snapshot.
type Repo struct {
	// Name is unique in the snapshot.
	Name string `json:"name"`
	// Dir is the repository's folder on this machine. It is empty if the repository was cloned from a URL.
	Dir string `json:"-"`
	// Personal marks the home folder, read with --user.
	Personal bool `json:"personal,omitempty"`
	// PathPrefix is shown before the paths of the user's personal files, to distinguish them from project files. It is "~/" or
	// "$CLAUDE_CONFIG_DIR/".
	PathPrefix string `json:"-"`
	// URL is the address that the repository was cloned from, without credentials.
	URL    string `json:"url,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit,omitempty"`
	Items  int    `json:"items"`
	// InUse holds the ids of the coding assistants that the repository has files for, separated by spaces. See Repo.Uses.
	InUse string `json:"-"`
	// Refreshed is when the repository was last read or fetched without error.
	Refreshed time.Time `json:"refreshed,omitzero"`
	// Pending is true until the first attempt to read the repository has ended.
	Pending bool `json:"pending,omitempty"`
	// Error says why the last attempt to read the repository failed. The snapshot then keeps the items from the last successful attempt.
	Error string `json:"error,omitempty"`
	// Notice describes a mistake in the source that was worked around while reading it.
	Notice string `json:"notice,omitempty"`
	// Polling says why the repository's folder is polled for changes instead of being watched. It is empty if the folder is watched.
	Polling string `json:"polling,omitempty"`
}
