package lint

import (
	"errors"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
)

// ErrNoFix is the error for a finding that has no single right answer.
var ErrNoFix = errors.New("it has no single right answer")

// fix is the change that a rule makes for its findings.
type fix struct {
	// does says what the fix changes, in the Markdown of a rule's explanation.
	does  string
	apply func(x *fixer) error
}

// fixer holds what the fix of one finding works with. The items and edges hold masked text, so they only tell a fix where to look:
// all that it writes comes from the editor's text.
type fixer struct {
	*patch.Editor
	model.Finding
	items []*model.Item
	edges []model.Edge
}

// HasFix reports whether a rule can fix some of its findings.
func HasFix(rule string) bool { return ruleByID[rule].fix.apply != nil }

// Fix gives the editor the change that mends a finding. The items and edges are those of the finding's repository. An error says
// why there is no fix, and the editor must then be dropped. The change is not proved.
func Fix(editor *patch.Editor, items []*model.Item, edges []model.Edge, finding model.Finding) error {
	if !HasFix(finding.Rule) {
		return ErrNoFix
	}
	return ruleByID[finding.Rule].fix.apply(&fixer{editor, finding, items, edges})
}
