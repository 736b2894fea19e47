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
	// URL is the address that it was cloned from, without credentials.
	URL    string `json:"url,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Refreshed is when it was last read without error.
	Refreshed time.Time `json:"refreshed,omitzero"`
	// Error is why the last attempt failed. The items are then the last good ones.
	Error string `json:"error,omitempty"`
	Items int    `json:"items"`
}
