package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/model"
)

// leastResponse is the score below which a match with a request is chance.
const leastResponse = 0.08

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

// Respond ranks candidates for a request on their name and listing alone, as
// the model sees them, and leaves out those that do not match.
func (a *Analysis) Respond(request string, lexicon text.Lexicon, candidates []*model.Item) []Match {
	a.prepare()
	listings := make([]vector, len(candidates))
	var words documentFrequency
	for i, it := range candidates {
		if e := a.byID[it.ID]; e != nil && e.item == it {
			listings[i] = e.listing
		} else {
			listings[i] = readListing(it).listing
		}
		words.add(listings[i])
	}
	scores := make([]float64, len(listings))
	for _, wording := range wordings(head(request), lexicon) {
		asked := words.weigh(toVector(wording))
		for i, listing := range listings {
			scores[i] = max(scores[i], response(asked, listing, &words))
		}
	}
	var matches []Match
	for i, s := range scores {
		if s >= leastResponse {
			matches = append(matches, Match{ID: candidates[i].ID, Score: math.Round(s*1000) / 1000})
		}
	}
	slices.SortFunc(matches, bestFirst)
	return matches
}

// response is high where a listing covers a request, and the request is its main job.
func response(asked, listing vector, words *documentFrequency) float64 {
	var covered float64
	for _, w := range asked {
		if listing.has(w.term) {
			covered += float64(w.weight * w.weight)
		}
	}
	if covered == 0 {
		return 0
	}
	return math.Sqrt(covered * asked.dot(words.weigh(listing)))
}

func bestFirst(a, b Match) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(a.ID, b.ID)
}
