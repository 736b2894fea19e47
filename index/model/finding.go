package model

// Severity grades a finding.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // certainly broken
	Warning Severity = "warning" // does not do what its author meant
	Note    Severity = "note"    // advice, portability, or unconfirmed behaviour
)

// Severities lists every severity, the worst first.
func Severities() []Severity { return []Severity{Error, Warning, Note} }

// AtLeast reports whether s is as bad as other.
func (s Severity) AtLeast(other Severity) bool {
	return s == other || s == Error || other == Note
}

// Finding is one thing that a rule found.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Repo     string   `json:"repo"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Item     string   `json:"item,omitempty"`
	// Silenced is the reason given in .skillatlas.yaml, if any.
	Silenced string `json:"silenced,omitempty"`
}

// RuleDoc documents a rule.
type RuleDoc struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Title    string   `json:"title"`
	// Explanation says what goes wrong and how to mend it, in Markdown.
	Explanation string `json:"explanation"`
	// Failing and Passing are small repositories in txtar form.
	Failing string `json:"failing"`
	Passing string `json:"passing"`
}
