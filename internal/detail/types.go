package detail

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Anatomy is the structure of a skill: its outline, its files, and what each stage of loading costs.
type Anatomy struct {
	// Steps are the three stages in which a skill loads: its listing entry, its body and its other files.
	Steps   []health.Share `json:"steps"`
	Outline []Heading      `json:"outline"`
	// Files is sorted by folder, ready to be shown as a tree.
	Files []SkillFile `json:"files"`
	// Pauses are the lines at which the skill waits for the user.
	Pauses []Quote         `json:"pauses"`
	Notes  []model.Finding `json:"notes"`
}

// Heading is an entry of an outline.
type Heading struct {
	Quote
	// Depth starts at 0.
	Depth int `json:"depth"`
	// Pauses is true if the text directly under this heading waits for the user.
	Pauses bool `json:"pauses,omitempty"`
}

// Quote is a line of an item's file.
type Quote struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// SkillFile is a supporting file, or one that the skill names and lacks.
type SkillFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	// Role is a guess from the file's name and folder.
	Role string `json:"role"`
	// State is "linked", "unlinked" or "missing".
	State string `json:"state"`
	// Line is where a missing file is named.
	Line int `json:"line,omitempty"`
}

// Detail is an item with all that concerns it.
type Detail struct {
	Item *model.Item `json:"item"`
	// Out and In hold every edge from and to the item.
	Out      []index.Link    `json:"out"`
	In       []index.Link    `json:"in"`
	Rivals   []rivals.Rival  `json:"rivals"`
	Findings []model.Finding `json:"findings"`
	// Changed is the day of its last commit, if known.
	Changed string `json:"changed,omitempty"`
	// Use is set only if usage records were loaded.
	Use index.ItemUse `json:"use,omitzero"`
	// Broad counts its rivals, if its description is so broad that they are many.
	Broad int `json:"broad,omitempty"`
	// Family is set if the item has Copies.
	Family *model.Family `json:"family,omitempty"`
	Copies []model.Ref   `json:"copies,omitempty"`
	// Contents are a plugin's items.
	Contents []model.Ref `json:"contents,omitempty"`
	// Parent is the plugin that it comes in, or the item whose frontmatter declares it.
	Parent *model.Ref `json:"parent,omitempty"`
	// Winner is the item that shadows this one, if any.
	Winner *model.Ref `json:"winner,omitempty"`
	// EnabledBy lists, for a plugin or a part of one, the topmost context of each repository that enables it.
	EnabledBy []*model.Context `json:"enabledBy,omitempty"`
}

// History is where an item's file comes from.
type History struct {
	// URL is its line on GitHub or GitLab, if the repository is there.
	URL string `json:"url,omitempty"`
	// Commits are the last that touched it, or for a skill its folder.
	Commits []git.Commit `json:"commits"`
}
