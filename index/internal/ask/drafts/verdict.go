package drafts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// evidence is what two views of nearness say of one item. Overlap compares
// descriptions; search also reads bodies, and so finds the job under other words.
type evidence struct {
	overlap.Match
	strong bool
	// standing adds up the reciprocals of its ranks in the two views.
	standing float64
	verdict  model.Verdict
}

var surestFirst = []model.Verdict{model.Reuse, model.Extend, model.Write}

// gatherEvidence lists the items near a draft, the likeliest to replace it first.
func gatherEvidence(draft *model.Item, rivals []overlap.Match, hits []model.Hit) []evidence {
	var all []evidence
	for rank, match := range rivals {
		all = append(all, evidence{Match: match, standing: 1 / float64(rank+2)})
	}
	for rank, hit := range hits {
		if !hit.Strong && !hit.Status.Usable() {
			continue
		}
		at := slices.IndexFunc(all, func(e evidence) bool { return e.ID == hit.ID })
		if at < 0 {
			at, all = len(all), append(all, evidence{Match: overlap.Match{ID: hit.ID}})
		}
		all[at].strong = hit.Strong
		all[at].standing += 1 / float64(rank+1)
	}
	// One shared word can make a bare sentence near, so that needs search to agree.
	isFile := len(draft.Frontmatter) > 0
	for i, e := range all {
		switch near := e.Level == model.Near; {
		case e.Level == model.Conflict, near && e.strong:
			all[i].verdict = model.Reuse
		case e.strong, near && isFile:
			all[i].verdict = model.Extend
		default:
			all[i].verdict = model.Write
		}
	}
	slices.SortStableFunc(all, func(a, b evidence) int {
		return cmp.Or(slices.Index(surestFirst, a.verdict)-slices.Index(surestFirst, b.verdict), cmp.Compare(b.standing, a.standing))
	})
	return all
}

// judge fills in a draft's neighbours, one of each family, and its verdict.
func judge(s *snapshot.Snapshot, check *model.DraftCheck, draft *model.Item, all []evidence) {
	shown := map[string]bool{}
	for _, e := range all {
		item, family := s.Item(e.ID), s.FamilyOrSelf(e.ID)
		competes := e.Level == model.Conflict && item.Choosable() && draft.Choosable() && len(check.Conflicts) < neighboursShown
		if shown[family] || !competes && len(check.Nearest) == neighboursShown {
			continue
		}
		shown[family] = true
		neighbour := model.Neighbour{Ref: item.Ref(), Level: e.Level, Score: e.Score, Text: s.Analysis().Explain(draft, item).B}
		if len(check.Nearest) < neighboursShown {
			check.Nearest = append(check.Nearest, neighbour)
		}
		if competes {
			check.Conflicts = append(check.Conflicts, neighbour)
		}
	}
	check.Verdict, check.Summary = model.Write, "Nothing is close. Go ahead and write it."
	if len(all) > 0 {
		check.Verdict, check.Summary = all[0].verdict, summarize(all[0].verdict, s.Item(all[0].ID))
	}
}

func summarize(verdict model.Verdict, best *model.Item) string {
	switch {
	case verdict == model.Write:
		return "Nothing is close. Glance at the nearest, in case one does it in other words, and then write it."
	case !best.Status.Usable():
		return fmt.Sprintf("Consider mending the %s %s: it does something close, but does not load. %s", best.Kind, best.Name, best.Reason)
	case verdict == model.Extend:
		return fmt.Sprintf("Consider extending the %s %s: it does something close.", best.Kind, best.Name)
	}
	return fmt.Sprintf("Reuse the %s %s: it seems to do this already.", best.Kind, best.Name)
}
