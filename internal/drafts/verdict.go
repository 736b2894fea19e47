package drafts

import (
	"fmt"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// Verdict tells whether a draft is worth writing.
type Verdict string

// The recommendations that the check of a draft can give.
const (
	Reuse  Verdict = "reuse"  // an item already does this
	Extend Verdict = "extend" // an item does something close
	Write  Verdict = "new"    // nothing is close
)

// A similar item is shown only if its similarity is at least nearlyClose times the threshold for the "extend" verdict, and at least
// nearlyFirst times the highest similarity.
const nearlyClose, nearlyFirst = 0.75, 0.6

// fillVerdict sets the verdict of a draft's check, and lists the existing items that are similar enough to show.
func fillVerdict(s *index.Snapshot, check *Result, draft *model.Item, ranked []similarItem, rivals []overlap.Match) {
	params := s.Parameters().Drafts
	for _, c := range ranked[:min(len(ranked), neighboursShown)] {
		if c.similarity < max(nearlyClose*params.ExtendFrom, nearlyFirst*ranked[0].similarity) {
			break
		}
		// The score is scaled so that the threshold for "reuse" maps to the score at which a pair conflicts.
		score := math.Tanh(c.similarity / params.ReuseFrom * math.Atanh(overlap.ConflictFrom))
		near := newNeighbour(s, draft, c.item, math.Round(score*1000)/1000)
		if at := slices.IndexFunc(rivals, func(m overlap.Match) bool { return m.ID == c.item.ID }); at >= 0 {
			near.Level = rivals[at].Level
		}
		near.ByMeaning = c.byMeaning
		check.Nearest = append(check.Nearest, near)
	}
	check.Conflicts = findConflictingItems(s, draft, rivals)
	switch {
	case len(check.Nearest) > 0 && ranked[0].similarity >= params.ReuseFrom:
		check.Verdict = Reuse
	case len(check.Nearest) > 0 && ranked[0].similarity >= params.ExtendFrom:
		check.Verdict = Extend
	case len(check.Conflicts) > 0: // A draft that conflicts with an item cannot be called new.
		rival := check.Conflicts[0]
		others := slices.DeleteFunc(check.Nearest, func(n Neighbour) bool { return n.ID == rival.ID })
		check.Verdict, check.Nearest = Extend, slices.Insert(others[:min(len(others), neighboursShown-1)], 0, rival)
	default:
		check.Verdict = Write
	}
	check.Summary = verdictSentence(s, check)
}

func newNeighbour(s *index.Snapshot, draft, item *model.Item, score float64) Neighbour {
	return Neighbour{Ref: item.Ref(), Score: score, Text: s.Analysis().Explain(draft, item).B}
}

// findConflictingItems lists the existing items that would compete with a draft for the same requests, with only one item from each set of
// copies.
func findConflictingItems(s *index.Snapshot, draft *model.Item, rivals []overlap.Match) []Neighbour {
	all, shown := []Neighbour{}, map[string]bool{}
	for _, match := range rivals {
		item, family := s.Item(match.ID), s.FamilyOrSelf(match.ID)
		competes := item.Choosable() && item.Aside == "" && draft.Choosable()
		if match.Level == model.Conflict && competes && !shown[family] && len(all) < neighboursShown {
			rival := newNeighbour(s, draft, item, match.Score)
			rival.Level, shown[family] = match.Level, true
			all = append(all, rival)
		}
	}
	return all
}

func verdictSentence(s *index.Snapshot, check *Result) string {
	if len(check.Nearest) == 0 {
		return "Nothing is close. Go ahead and write it."
	}
	switch best := s.Item(check.Nearest[0].ID); {
	case check.Verdict == Write:
		return "Nothing is close. Glance at the nearest, in case one does it in other words, and then write it."
	case !best.Status.Usable():
		return fmt.Sprintf("Consider mending the %s %s: it does something close, but does not load. %s", best.Kind, best.Name, best.Reason)
	case check.Verdict == Extend:
		return fmt.Sprintf("Consider extending the %s %s: it does something close.", best.Kind, best.Name) + notLoadedNote(s, best)
	default:
		return fmt.Sprintf("Reuse the %s %s: it seems to do this already.", best.Kind, best.Name) + notLoadedNote(s, best)
	}
}

// notLoadedNote warns that an item lies where Claude Code does not look. A copy that loads would have taken its place.
func notLoadedNote(s *index.Snapshot, item *model.Item) string {
	switch {
	case item.Status != model.Library:
		return ""
	case s.FamilyOf(item.ID) != nil:
		return " Claude Code loads none of its copies, so install one first."
	}
	return " Claude Code does not load it where it is, so install it first."
}
