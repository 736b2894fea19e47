package copies

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// FamilyList is one page of the families. A family is a set of items that are copies of each other.
type FamilyList struct {
	question.Paging
	Families []FamilySummary `json:"families"`
	// States counts those that are "drifted" and "identical".
	States []question.Count `json:"states"`
	Repos  []question.Count `json:"repos"`
}

// FamilySummary is a family as a list shows it.
type FamilySummary struct {
	ID        string `json:"id"`
	Identical bool   `json:"identical"`
	// First is the first member, Size counts the members, and Repos names the repositories that hold them.
	First model.Ref `json:"first"`
	Size  int       `json:"size"`
	Repos []string  `json:"repos"`
}

// FamilyDetail lists a family's members, and compares two of them.
type FamilyDetail struct {
	Family model.Family `json:"family"`
	question.Paging
	Members []Copy `json:"members"`
	// From and To are the two that Diffs compares.
	From  model.Ref  `json:"from"`
	To    model.Ref  `json:"to"`
	Diffs []FileDiff `json:"diffs"`
}

// Copy is a member of a family.
type Copy struct {
	model.Ref
	// Variant numbers the distinct versions from 1. Identical members have the same number.
	Variant int `json:"variant"`
}

// FileDiff is how one file differs between two copies.
type FileDiff struct {
	// Path is relative to the skill's folder.
	Path string `json:"path"`
	// Change is "changed", "added" or "removed".
	Change string `json:"change"`
	// Hunks is a unified diff without its header. Omitted says why it is
	// missing or cut short, if so.
	Hunks   string `json:"hunks,omitempty"`
	Omitted string `json:"omitted,omitempty"`
}

// RepeatedFiles is one page of the supporting files that several skills hold.
type RepeatedFiles struct {
	question.Paging
	Files []RepeatedFile `json:"files"`
}

// RepeatedFile is a supporting file that several different skills hold with the same content.
type RepeatedFile struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Count is the number of skills that hold the file, and Holders lists the first few.
	Count   int      `json:"count"`
	Holders []Holder `json:"holders"`
}

// Holder is a skill with the path of its copy of a file.
type Holder struct {
	model.Ref
	File string `json:"file"`
}
