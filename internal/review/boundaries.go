package review

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/text"
)

// reportLostBoundaries remarks on a description that loses a sentence which said what its item is not for.
func (r *reportBuilder) reportLostBoundaries() {
	for _, p := range r.pairs {
		if p.before == nil || !p.reworded() || !p.after.Choosable() || p.after.Aside != "" {
			continue
		}
		was, now := overlap.BoundariesOf(p.before), overlap.BoundariesOf(p.after)
		if len(now) >= len(was) { // They may be reworded, but none is gone.
			continue
		}
		kept := stemsOf(strings.Join(now, " "))
		lost := slices.DeleteFunc(was, func(clause string) bool { // A clause may have been merged into another.
			stems := stemsOf(clause)
			return 2*len(difference(stems, kept)) < len(stems)
		})
		if len(lost) > 0 {
			r.remark(model.Note, changeTo(Boundary, p.after, p.after.KeyLine("description"),
				"The description loses a boundary, so it may take more requests: “%s”", quoted(strings.Join(lost, " "))))
		}
	}
}

func stemsOf(words string) (stems []string) {
	for token := range text.Tokens(words) {
		if !token.Stop {
			stems = append(stems, token.Stem)
		}
	}
	return difference(stems, nil)
}
