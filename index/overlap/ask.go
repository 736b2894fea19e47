package overlap

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Rescore rates a pair whose descriptions may be edited, as it would score once saved.
// Copies of one item have a score and no level.
func (a *Analysis) Rescore(edited, other *model.Item) (float64, model.Level) {
	a.prepare()
	saved := map[*repo]*repo{}
	weigh := func(it *model.Item) *entry {
		known := a.byID[it.ID]
		if known == nil || known.topic == nil {
			return a.weighAnew(it)
		}
		if saved[known.repo] == nil {
			saved[known.repo] = known.repo.with(edited, other)
		}
		return saved[known.repo].entries[slices.IndexFunc(known.repo.entries, func(e *entry) bool { return e.item.ID == it.ID })]
	}
	s := score(weigh(edited), weigh(other))
	if first, second := a.byID[edited.ID], a.byID[other.ID]; first != nil && second != nil && a.family[first] == a.family[second] {
		return s, ""
	}
	return s, levelOf(s)
}

// with returns the repository as it would be with some descriptions edited.
// An edit moves the word counts and the neighbourhoods, and a score reads both.
func (r *repo) with(edits ...*model.Item) *repo {
	items, changed := make([]*model.Item, len(r.entries)), false
	for i, e := range r.entries {
		items[i] = e.item
		for _, edit := range edits {
			if edit.ID == e.item.ID && edit.Trigger() != e.item.Trigger() {
				items[i], changed = edit, true
			}
		}
	}
	if !changed {
		return r
	}
	return newRepo(r.params.readEntries(items, r.entries, nil), r)
}

// weighAnew weighs an item's present text in the repository that holds its id.
func (a *Analysis) weighAnew(it *model.Item) *entry {
	a.prepare()
	e := &entry{item: it, profile: a.params.readProfile(it), repo: emptyRepo(a.params)}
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
	e := &entry{item: draft, profile: a.params.readProfile(draft)}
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
