package model

// MaxDraft is the size in bytes of the longest draft that is checked.
const MaxDraft = 256 << 10

// Draft is an extension that is not written yet.
type Draft struct {
	// Text is a sentence that says what it will do, or a whole file.
	Text string `json:"text"`
	// Name is its name, where Text has none.
	Name string `json:"name,omitempty"`
	// Kind is guessed from the frontmatter, if it is not given.
	Kind Kind `json:"kind,omitempty"`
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

// DraftCheck sets a draft against what exists.
type DraftCheck struct {
	Verdict Verdict `json:"verdict"`
	// Summary is the verdict as a sentence.
	Summary string `json:"summary"`
	// Kind, Name and Description are what was read from the draft.
	Kind        Kind   `json:"kind"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description"`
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
	Ref
	Level Level   `json:"level,omitempty"`
	Score float64 `json:"score"`
	// Text is its listing, with what the draft says too marked.
	Text Marked `json:"text"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

// Clash is something that already holds a draft's name.
type Clash struct {
	Message string `json:"message"`
	// Item is nil for a built-in.
	Item *Ref `json:"item,omitempty"`
}

// Responders estimates which items of a context would answer a request.
type Responders struct {
	Context    *Context    `json:"context,omitempty"`
	Candidates []Candidate `json:"candidates"`
	// Apart holds the items that match but cannot start by themselves.
	Apart []Candidate `json:"apart"`
	// Nobody says that a request was asked, and has no candidate: Claude would answer by itself.
	Nobody bool `json:"nobody"`
	// Note remarks on a near tie.
	Note string `json:"note,omitempty"`
}

// Candidate is an item that matches a request.
type Candidate struct {
	Ref
	Score float64 `json:"score"`
	// Text is its listing, with the request's words marked.
	Text Marked `json:"text"`
	// Reason says why it cannot start by itself, if so.
	Reason string `json:"reason,omitempty"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

// Wording stands in for an item's description and when_to_use.
// A Description alone stands for both. Otherwise, what is nil stays as it is.
type Wording struct{ Description, WhenToUse *string }

// Trial is a pair with its descriptions edited. Nothing is written.
type Trial struct {
	Pair Pair `json:"pair"`
	// Before is the pair as the files stand.
	Before Overlap `json:"before"`
	// FirstText and SecondText are the texts that were scored: the description, then when_to_use.
	FirstText  string `json:"firstText"`
	SecondText string `json:"secondText"`
	// FirstDescription and SecondDescription are those texts without when_to_use.
	FirstDescription  string `json:"firstDescription"`
	SecondDescription string `json:"secondDescription"`
	// FirstWhenToUse and SecondWhenToUse are the rest. They are nil for an item that has none.
	FirstWhenToUse  *string `json:"firstWhenToUse,omitempty"`
	SecondWhenToUse *string `json:"secondWhenToUse,omitempty"`
	// Voided says that the verdict in Before does not hold for the edited texts.
	Voided bool `json:"voided,omitempty"`
	// NearFrom and ConflictFrom are the scores at which the levels begin.
	NearFrom     float64 `json:"nearFrom"`
	ConflictFrom float64 `json:"conflictFrom"`
}
