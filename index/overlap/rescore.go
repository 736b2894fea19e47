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
	saved := map[*repoAnalysis]*repoAnalysis{}
	weigh := func(it *model.Item) *weightedItem {
		known := a.byID[it.ID]
		if known == nil || known.topic == nil {
			return a.computeWeightsOfEditedItem(it)
		}
		if saved[known.repo] == nil {
			saved[known.repo] = known.repo.reanalyzeWithEdits(edited, other)
		}
		return saved[known.repo].entries[slices.IndexFunc(known.repo.entries, func(e *weightedItem) bool { return e.item.ID == it.ID })]
	}
	s := overlapScore(weigh(edited), weigh(other))
	if first, second := a.byID[edited.ID], a.byID[other.ID]; first != nil && second != nil && a.family[first] == a.family[second] {
		return s, ""
	}
	return s, overlapLevelForScore(s)
}

// reanalyzeWithEdits returns the repository as it would be with some descriptions edited. It is analyzed again,
// because an edit changes the word counts and the baselines on which every score depends.
func (r *repoAnalysis) reanalyzeWithEdits(edits ...*model.Item) *repoAnalysis {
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
	return analyzeRepo(r.params.readEntries(items, r.entries, nil), r)
}

// computeWeightsOfEditedItem computes the TF-IDF weights of an edited item, using the word counts of the repository
// that holds the original item.
func (a *Analysis) computeWeightsOfEditedItem(it *model.Item) *weightedItem {
	a.prepare()
	e := &weightedItem{item: it, textProfile: a.params.buildTextProfile(it), repo: emptyRepoAnalysis(a.params)}
	if known := a.byID[it.ID]; known != nil {
		e.baseline, e.repo = known.baseline, known.repo
	}
	e.repo.setTFIDFWeights(e)
	e.triggers = e.quotes
	return e
}

// Rivals returns up to limit usable skills, agents and commands that resemble a draft of a new item, the most similar
// first. Each item is scored as if the draft were added to that item's repository.
func (a *Analysis) Rivals(draft *model.Item, limit int) []Match {
	a.prepare()
	e := &weightedItem{item: draft, textProfile: a.params.buildTextProfile(draft)}
	e.triggers = e.quotes
	var matches []Match
	for _, r := range a.repos {
		e.repo = r
		r.setTFIDFWeights(e)
		var found []neighbour
		for _, other := range r.entries {
			similarity := e.topic.dot(other.topic)
			if similarity > 0 && shareMeaningfulWords(e, other) || e.triggers.sharesTerm(other.triggers) {
				found = append(found, neighbour{other, similarity})
			}
		}
		slices.SortStableFunc(found, compareNearestFirst)
		e.baseline = meanNeighbourSimilarity(a.dropCopiesAmongNeighbours(found))
		for _, n := range found {
			if s := overlapScoreFromCosine(n.similarity, e, n.entry); s > 0 {
				matches = append(matches, Match{n.entry.item.ID, s, overlapLevelForScore(s)})
			}
		}
	}
	slices.SortFunc(matches, compareBestMatchFirst)
	return matches[:max(0, min(len(matches), limit))]
}

// shareMeaningfulWords reports whether two items share any word other than generic words such as "use" and "skill".
func shareMeaningfulWords(a, b *weightedItem) bool {
	return slices.ContainsFunc(a.topic, func(w weightedTerm) bool { return b.topic.hasTerm(w.term) && !filler[w.term] })
}

// dropCopiesAmongNeighbours keeps only the first of each group of copies in a list of similar items. It stops once it has enough
// items to estimate the chance similarity.
func (a *Analysis) dropCopiesAmongNeighbours(neighbours []neighbour) []neighbour {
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

func compareBestMatchFirst(a, b Match) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(a.ID, b.ID)
}
