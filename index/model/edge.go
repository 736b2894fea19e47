package model

// EdgeType tells how one item refers to another.
type EdgeType string

// The ways in which one item can refer to another. The first four types make the target run or load, and are known as calls.
const (
	Dispatch EdgeType = "dispatch" // to an agent
	Invoke   EdgeType = "invoke"   // to a skill or command
	Preload  EdgeType = "preload"  // an agent's skills
	Fork     EdgeType = "fork"     // context: fork with agent
	Mention  EdgeType = "mention"
	Permit   EdgeType = "permit" // Agent(x) or Skill(x) in a tool list
	Hooks    EdgeType = "hook"   // from an item to a hook that it declares, or from a hook to the item that it matches
	Uses     EdgeType = "uses"   // an MCP server, a plugin's dependency, or a file of another skill
	Import   EdgeType = "import"
)

// Call reports whether the edge makes its target run or load.
func (t EdgeType) Call() bool { return t == Dispatch || t == Invoke || t == Preload || t == Fork }

// EdgeState says whether the target of a reference was found, and whether the target can be used.
type EdgeState string

// The states of an edge.
const (
	Resolved EdgeState = "resolved"
	Builtin  EdgeState = "builtin"
	External EdgeState = "external" // it is in a plugin that is not among the sources
	Missing  EdgeState = "missing"
	Blocked  EdgeState = "blocked" // it exists, but does not load or cannot be called this way
)

// Basis tells how it was decided whether an edge is a call.
type Basis string

// The bases. Only ByLogic and ByVerdict count as known.
const (
	ByLogic   Basis = "logic"   // frontmatter, call syntax, or a rule such as a negation
	ByWording Basis = "wording" // an estimate from the sentence
	ByVerdict Basis = "verdict" // a judge or a person settled it
)

// Edge is one reference from an item, with the line that shows it.
type Edge struct {
	From string `json:"from"`
	// To is empty when the state is Missing, External or Builtin.
	To string `json:"to,omitempty"`
	// Target is the name of the referenced item, exactly as the source file spells it.
	Target string    `json:"target"`
	Type   EdgeType  `json:"type"`
	State  EdgeState `json:"state"`
	// Declared is true if the reference is in frontmatter or settings, and false if it was inferred from prose.
	Declared bool `json:"declared"`
	// Path and Line give the source line that contains the reference. The line may be in a skill's supporting file.
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Sentence string `json:"sentence"`
	Basis    Basis  `json:"basis"`
	// Reason says why the edge is blocked or, for an external one, which source to add.
	Reason string `json:"reason,omitempty"`
	// Suggestion is the name that the author probably meant, if the referenced item does not exist.
	Suggestion string `json:"suggestion,omitempty"`
	// Why explains why a reference found in prose was classified as a call or as a mere mention.
	Why string `json:"why,omitempty"`
	// Doubtful is true for a reference that is classified as a mere mention but may really be a call.
	Doubtful bool `json:"doubtful,omitempty"`
	// Repeats are the later lines that make the same call again, or nil. It is a
	// pointer so that edges stay comparable.
	Repeats *[]Evidence `json:"repeats,omitempty"`
}

// Occurrences lists every source line that makes this reference: the edge's own line first, then the lines in Repeats.
func (e Edge) Occurrences() []Evidence {
	all := []Evidence{{e.Path, e.Line, e.Sentence}}
	if e.Repeats != nil {
		all = append(all, *e.Repeats...)
	}
	return all
}

// Evidence is the source line in which a reference to an item was found.
type Evidence struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Sentence string `json:"sentence"`
}
