package index

import "github.com/skillatlas/skillatlas/index/model"

// FamilyFilter picks families. A field that is not set lets all through.
type FamilyFilter struct {
	Repo string
	// State is "identical" or "drifted".
	State string
	model.Window
}

// FindingFilter picks findings. A field that is not set lets all through.
type FindingFilter struct {
	Repo, Rule, Item string
	Severity         model.Severity
	// Silenced picks the silenced findings in place of the others.
	Silenced bool
	model.Window
	// Cause picks the findings of one cause. Unless it or Item is set, each cause is one finding.
	Cause string
}

// FlowFilter picks entry points. A field that is not set lets all through.
type FlowFilter struct {
	// Text holds words that must all be in the name, description, chain or calls.
	Text, Repo, Plugin string
	model.Window
}

// LoadingFilter picks members of a context. A field that is not set lets all through.
type LoadingFilter struct {
	// Context is its id; without one, the fullest top folder is taken.
	Context string
	Kind    model.Kind
	Status  model.Status
	model.Window
}

// OverlapFilter picks overlaps. A field that is not set lets all through.
type OverlapFilter struct {
	Level model.Level
	Scope model.Scope
	// Repo and Item match either side.
	Repo, Item string
	// Relation picks the pairs so related in place of the rivals.
	Relation model.Relation
	// Dismissed picks the dismissed pairs, of any relation, in place of the others.
	Dismissed bool
	// Cleared picks the pairs that were judged to be no conflict, in place of the others.
	Cleared bool
	model.Window
}
