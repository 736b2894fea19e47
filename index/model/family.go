package model

// Family is a set of copies of one extension.
type Family struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Members holds the ids of the items that are copies of each other.
	Members []string `json:"members"`
	// Identical is false if any copy differs from the others, in its text or its supporting files.
	Identical bool `json:"identical"`
}
