package rivals

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

var scopeOrder = []model.Scope{model.SameContext, model.SameRepo, model.Across}

// overlapTable holds a snapshot's overlaps in the order of the list. It uses numbers in place of ids for speed, since there can
// be several pairs for each item.
type overlapTable struct {
	pairs      []overlapTableRow
	categories []pairFilterFields
	families   int
}

type overlapTableRow struct {
	*model.Overlap
	// families holds a number for each of the pair's two items. All copies of an item have the same number.
	families  [2]int32
	category  int32
	hasCopies bool
	misrouted bool
}

// pairFilterFields holds the properties of a pair that a filter tests, apart from its two items.
type pairFilterFields struct {
	level     model.Level
	scope     model.Scope
	repos     [2]string
	relation  model.Relation
	dismissed bool
	// verdict is that of a judge, or "conflict" for a misrouted pair, since a request that went astray outweighs any verdict.
	verdict model.Ruling
}

func judgeVerdictOrEmpty(o *model.Overlap) model.Ruling {
	if o.Judged == nil {
		return ""
	}
	return o.Judged.Verdict
}

func (p pairFilterFields) isJudgedNoConflict() bool {
	return !p.dismissed && p.verdict != "" && p.verdict != model.RuledConflict
}

// belongsToQueriedList tells whether the pair is in the list that a filter picks: rivals, wrappers, cleared or dismissed pairs.
func (p pairFilterFields) belongsToQueriedList(filter Query) bool {
	if filter.Dismissed {
		return p.dismissed && question.Allows(filter.Relation, p.relation)
	}
	if filter.Cleared {
		return p.isJudgedNoConflict() && question.Allows(filter.Relation, p.relation)
	}
	return !p.dismissed && p.relation == filter.Relation && p.verdict != model.RuledDistinct
}

func (p pairFilterFields) involvesRepo(repo string) bool {
	return repo == "" || repo == p.repos[0] || repo == p.repos[1]
}

type overlapTableCacheKey struct{}

func cachedOverlapTable(s *index.Snapshot) *overlapTable {
	return index.Derived(s, overlapTableCacheKey{}, func() *overlapTable { return newOverlapTable(s) })
}

type pairSide struct {
	repo                   string
	family                 int32
	hasCopies, uninstalled bool
}

func newOverlapTable(s *index.Snapshot) *overlapTable {
	sides := make(map[string]pairSide, len(s.Items))
	for i, item := range s.Items {
		sides[item.ID] = pairSide{repo: item.Repo, family: int32(i), uninstalled: item.Status == model.Library}
	}
	for _, family := range s.Families {
		for _, id := range family.Members {
			side := sides[id]
			side.family, side.hasCopies = sides[family.Members[0]].family, true
			sides[id] = side
		}
	}
	table := &overlapTable{families: len(s.Items)}
	categories := map[pairFilterFields]int32{}
	// Pairs with an item that is not installed go last within their level and scope, since they cause no harm yet.
	parts := make([][]overlapTableRow, 2*len(scopeOrder)*3)
	var category pairFilterFields
	var number int32
	for o, misrouted := range allOverlaps(s) {
		a, b, verdict := sides[o.A], sides[o.B], judgeVerdictOrEmpty(o)
		if misrouted {
			verdict = model.RuledConflict
		}
		if next := (pairFilterFields{o.Level, o.Scope, [2]string{a.repo, b.repo}, o.Relation, o.Dismissed != "", verdict}); next != category {
			if _, known := categories[next]; !known {
				categories[next], table.categories = int32(len(categories)), append(table.categories, next)
			}
			category, number = next, categories[next]
		}
		part := 2 * slices.Index(scopeOrder, o.Scope)
		// Misrouted pairs come first, then conflicts that a language model confirmed, then unconfirmed conflicts, then all other overlaps.
		if o.Level != model.Conflict {
			part += 4 * len(scopeOrder)
		} else if o.Possible() {
			part += 2 * len(scopeOrder)
		}
		if a.uninstalled || b.uninstalled {
			part++
		}
		if misrouted {
			part = 0
		}
		parts[part] = append(parts[part], overlapTableRow{o, [2]int32{a.family, b.family}, number, a.hasCopies || b.hasCopies, misrouted})
	}
	table.pairs = slices.Concat(parts...)
	return table
}
