package rivals

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Proposal is what the tests make of the description that a judge proposed.
type Proposal struct {
	// Shifts estimates which tested requests would go elsewhere with that description.
	Shifts []triggers.Shift `json:"shifts,omitempty"`
	// Withheld is true if it would lose a routed test by that estimate. The pair's verdict then comes without its fix.
	Withheld bool `json:"withheld,omitempty"`
}

// tryProposal tries a judge's proposed description against the tests, and takes it out of the overlap if it is withheld. The result
// is nil if nothing is proposed.
func tryProposal(s *index.Snapshot, o *model.Overlap) *Proposal {
	if o.Judged == nil || o.Judged.Fix == "" || o.Level != model.Conflict {
		return nil
	}
	type key struct{ item, fix string }
	proposal := &Proposal{Shifts: index.Derived(s, key{o.Judged.FixFor, o.Judged.Fix}, func() []triggers.Shift {
		return triggers.Shifts(s, itemWithNewWording(s.Item(o.Judged.FixFor), Wording{Description: &o.Judged.Fix}))
	})}
	proposal.Withheld = slices.ContainsFunc(proposal.Shifts, func(shift triggers.Shift) bool {
		return shift.Routed && shift.Effect == triggers.Loses
	})
	if proposal.Withheld {
		judged := *o.Judged
		judged.Fix = ""
		o.Judged = &judged
	}
	return proposal
}
