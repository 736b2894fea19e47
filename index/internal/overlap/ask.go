package overlap

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Rescore rates a pair after one item's description was edited. Word counts and
// neighbourhoods stay as they were, so unchanged text gives the listed score.
// Copies of one item have a score and no level.
func (a *Analysis) Rescore(edited, other *model.Item) (float64, model.Level) {
	x, y := a.weighAnew(edited), a.weighAnew(other)
	s := score(x, y)
	if first, second := a.byID[edited.ID], a.byID[other.ID]; first != nil && second != nil && a.family[first] == a.family[second] {
		return s, ""
	}
	return s, levelOf(s)
}

// weighAnew weighs an item's present text in the repository that holds its id.
func (a *Analysis) weighAnew(it *model.Item) *entry {
	a.prepare()
	e := &entry{item: it, profile: readProfile(it), repo: emptyRepo()}
	if known := a.byID[it.ID]; known != nil {
		e.usual, e.repo = known.usual, known.repo
	}
	e.repo.weigh(e)
	return e
}

// Rivals returns up to limit usable skills, agents and commands that resemble
// a draft, the nearest first. Each is scored as if the draft joined its repository.
func (a *Analysis) Rivals(draft *model.Item, limit int) []Match {
	a.prepare()
	e := &entry{item: draft, profile: readProfile(draft)}
	var matches []Match
	for _, r := range a.repos {
		e.repo = r
		r.weigh(e)
		var found []neighbour
		for _, other := range r.entries {
			if similarity := e.topic.dot(other.topic); similarity > 0 && sharesWords(e, other) {
				found = append(found, neighbour{other, similarity})
			}
		}
		slices.SortStableFunc(found, nearestFirst)
		e.usual = usualSimilarity(a.onePerFamily(found))
		for _, n := range found {
			if s := scoreFrom(n.similarity, e, n.entry); s > 0 {
				matches = append(matches, Match{n.entry.item.ID, s, levelOf(s)})
			}
		}
	}
	slices.SortFunc(matches, bestFirst)
	return matches[:max(0, min(len(matches), limit))]
}

// sharesWords reports whether two topics have more than filler in common.
func sharesWords(a, b *entry) bool {
	return slices.ContainsFunc(a.topic, func(w weighted) bool { return b.topic.has(w.term) && !filler[w.term] })
}

// onePerFamily keeps as many neighbours as the usual similarity needs.
func (a *Analysis) onePerFamily(neighbours []neighbour) []neighbour {
	var kept []neighbour
	for _, n := range neighbours {
		if len(kept) == usualNeighbours {
			break
		}
		if !slices.ContainsFunc(kept, func(k neighbour) bool { return a.family[k.entry] == a.family[n.entry] }) {
			kept = append(kept, n)
		}
	}
	return kept
}

func bestFirst(a, b Match) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(a.ID, b.ID)
}
