package drafts

import "github.com/skillatlas/skillatlas/index/model"

// MaxDraft is the size in bytes of the longest draft that is checked.
const MaxDraft = 256 << 10

// Draft is an extension that is not written yet.
type Draft struct {
	// Text is a sentence that says what it will do, or a whole file.
	Text string `json:"text"`
	// Name is used if Text declares no name.
	Name string `json:"name,omitempty" param:"name" doc:"Its name."`
	// Kind is guessed from the frontmatter, if it is not given.
	Kind model.Kind `json:"kind,omitempty" param:"kind" doc:"skill, agent or command."`
	// File is its absolute path, if it is saved. It is not compared with itself.
	File string `json:"-"`
}

// Verdict tells whether a draft is worth writing.
type Verdict string

// The verdicts.
const (
	Reuse  Verdict = "reuse"  // an item already does this
	Extend Verdict = "extend" // an item does something close
	Write  Verdict = "new"    // nothing is close
)

// Result is the outcome of comparing a draft with the existing items.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Summary is the verdict as a sentence.
	Summary string `json:"summary"`
	// Kind, Name and Description are what was read from the draft.
	Kind        model.Kind `json:"kind"`
	Name        string     `json:"name,omitempty"`
	Description string     `json:"description"`
	// Nearest starts with the item that the verdict is about. It is empty if none is worth reading.
	Nearest []Neighbour `json:"nearest"`
	// Conflicts are the items with which it would compete, if loaded together.
	Conflicts []Neighbour `json:"conflicts"`
	Clashes   []Clash     `json:"clashes"`
	// Problems are faults in the draft's own frontmatter.
	Problems []string `json:"problems"`
}

// Neighbour is an item that is close to a draft.
type Neighbour struct {
	model.Ref
	Level model.Level `json:"level,omitempty"`
	Score float64     `json:"score"`
	// Text is the item's listing entry, with the words that it shares with the draft marked.
	Text model.Marked `json:"text"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

// Clash is something that already holds a draft's name.
type Clash struct {
	Message string `json:"message"`
	// Item is nil for a built-in.
	Item *model.Ref `json:"item,omitempty"`
}
