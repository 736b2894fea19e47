package overlap

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Rescore returns the score and level that two items would have if their edited descriptions were
// saved. Two copies of one item get a score but no level.
func (a *Analysis) Rescore(edited, other *model.Item) (float64, model.Level) {
	a.prepare()
	saved := map[*repo]*repo{}
	weigh := func(it *model.Item) *entry {
		known := a.byID[it.ID]
		if known == nil || known.topic == nil {
			return a.weighEdited(it)
		}
		if saved[known.repo] == nil {
			saved[known.repo] = known.repo.withEdits(edited, other)
		}
		return saved[known.repo].entries[slices.IndexFunc(known.repo.entries, func(e *entry) bool { return e.item.ID == it.ID })]
	}
	s := score(weigh(edited), weigh(other))
	if first, second := a.byID[edited.ID], a.byID[other.ID]; first != nil && second != nil && a.family[first] == a.family[second] {
		return s, ""
	}
	return s, levelOf(s)
}

// withEdits returns the repository as it would be with some descriptions edited. It is analyzed again,
// because an edit changes the word counts and the baselines on which every score depends.
func (r *repo) withEdits(edits ...*model.Item) *repo {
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

// weighEdited makes an entry from an item's present text, using the word counts of the repository that has its id.
func (a *Analysis) weighEdited(it *model.Item) *entry {
	a.prepare()
	e := &entry{item: it, profile: a.params.readProfile(it), repo: emptyRepo(a.params)}
	if known := a.byID[it.ID]; known != nil {
		e.baseline, e.repo = known.baseline, known.repo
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
		e.baseline = baselineOf(a.onePerFamily(found))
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

// onePerFamily keeps the first neighbour of each family, and stops when it has enough to compute a baseline.
func (a *Analysis) onePerFamily(neighbours []neighbour) []neighbour {
	var kept []neighbour
	for _, n := range neighbours {
		if len(kept) == baselineNeighbours {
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
