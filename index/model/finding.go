package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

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

// Rank orders severities for sorting: the worst has the lowest rank, and the empty severity the highest.
func (s Severity) Rank() int { return slices.Index(append(Severities(), ""), s) }

// AtLeast reports whether s is as bad as other.
func (s Severity) AtLeast(other Severity) bool {
	return s == other || s == Error || other == Note
}

// Finding is one problem that a lint rule found in a repository.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Repo     string   `json:"repo"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Item     string   `json:"item,omitempty"`
	// Silenced is the reason given in .skillatlas.yaml, if any. The findings of
	// fixtures, and of a rule that is off by default, have a reason of their own.
	Silenced string `json:"silenced,omitempty"`
	// Subject is what in the file the finding is about, such as a link's target
	// or a field's name. It is empty where the rule and the path identify the finding.
	Subject string `json:"subject,omitempty"`
	// Key identifies the finding within its repository. It stays the same when
	// lines move, the message is reworded or the checkout is renamed.
	Key string `json:"key"`
	// Cause is a key that is equal for all findings in a repository that come from the same mistake.
	Cause string `json:"cause,omitempty"`
	// More is the number of other findings with the same Cause that FoldFindings merged into this finding.
	More int `json:"more,omitempty"`
}

// FoldFindings merges the findings that have the same Cause. It keeps the first finding of each group, and records the number of the others
// in that finding's More field and message. The removed findings are returned as repeats.
func FoldFindings(findings []Finding) (folded, repeats []Finding) {
	type cause struct{ repo, key string }
	first := map[cause]int{}
	folded, repeats = make([]Finding, 0, len(findings)), []Finding{}
	for _, f := range findings {
		if at, seen := first[cause{f.Repo, f.Cause}]; seen && f.Cause != "" {
			folded[at].More++
			repeats = append(repeats, f)
			continue
		}
		first[cause{f.Repo, f.Cause}] = len(folded)
		folded = append(folded, f)
	}
	for i, f := range folded {
		if f.More == 1 {
			folded[i].Message += " 1 more finding has the same cause."
		} else if f.More > 1 {
			folded[i].Message += fmt.Sprintf(" %d more findings have the same cause.", f.More)
		}
	}
	return folded, repeats
}

// SetFindingKeys gives each finding a Key from its rule, path and subject.
// Findings that share all three are numbered in the order given.
func SetFindingKeys(findings []Finding) {
	type identity struct{ repo, rule, path, subject string }
	earlier := make(map[identity]int, len(findings))
	for i, f := range findings {
		id := identity{f.Repo, f.Rule, f.Path, f.Subject}
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", f.Rule, f.Path, f.Subject, earlier[id]))
		findings[i].Key = hex.EncodeToString(sum[:8])
		earlier[id]++
	}
}
