package model

// Anatomy is how a skill is built.
type Anatomy struct {
	// Steps are its listing entry, its body and its other files.
	Steps   []Share   `json:"steps"`
	Outline []Heading `json:"outline"`
	// Files is in the order of a tree.
	Files []SkillFile `json:"files"`
	// Pauses are the lines at which it stops for a person.
	Pauses []Quote   `json:"pauses"`
	Notes  []Finding `json:"notes"`
}

// Heading is an entry of an outline.
type Heading struct {
	Quote
	// Depth starts at 0.
	Depth int `json:"depth"`
	// Pauses is true if its own text stops for a person.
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

// AgentStart is what an agent's own context holds before its task.
type AgentStart struct {
	Parts  []StartPart `json:"parts"`
	Tokens int         `json:"tokens"`
	Reach  Reach       `json:"reach"`
}

// StartPart is one text in an agent's context, with its estimated tokens.
type StartPart struct {
	Label  string `json:"label"`
	Item   *Ref   `json:"item,omitempty"`
	Tokens int    `json:"tokens"`
}
