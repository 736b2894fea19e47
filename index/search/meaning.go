package search

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// A few items say little about a query's usual cosine, so priorItems unrelated ones are assumed beside them.
	priorItems, priorCosine = 10, 0.15
	// Every item has some cosine, so meaning lists only the maxNearest best, and none below leastLift.
	maxNearest, leastLift = 10, 0.15
	// Past ampleScore, which takes several rare terms to reach, words gain on meaning.
	ampleScore = 10
)

// WithMeaning returns the query to be ranked by meaning too. It stays a query of
// words if space is nil, if it quotes a phrase, or if the model cannot read it.
func (q Query) WithMeaning(space *embedding.Embeddings) Query {
	if space != nil && !q.Empty() && len(q.required) == 0 && space.Reads(q.text) {
		q.space, q.vector = space, space.Encode(q.text)
	}
	return q
}

// compareMeaning gives each document that has a vector its lift: how far its
// cosine lies above the mean for this query. Models differ much less in that than in the cosine.
func compareMeaning(scores []accumulator, all *collection, q Query, lookup func(string) *model.Item) {
	if q.vector == nil {
		return
	}
	sum, count := priorItems*priorCosine, float64(priorItems)
	for number := range all.documents {
		acc := &scores[number]
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil {
				if vectors := q.space.Of(it); vectors[embedding.Listing] != nil {
					acc.compared, acc.describedLift = true, embedding.Cosine(q.vector, vectors[embedding.Listing])
					acc.lift = max(acc.describedLift, embedding.Cosine(q.vector, vectors[embedding.Body]))
					sum, count = sum+acc.lift, count+1
					break
				}
			}
		}
	}
	var near []int
	for number := range scores {
		if acc := &scores[number]; acc.compared {
			acc.describedLift -= sum / count
			if acc.lift -= sum / count; acc.lift >= leastLift {
				near = append(near, number)
			}
		}
	}
	slices.SortFunc(near, func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b].lift, scores[a].lift), cmp.Compare(all.documents[a].items[0], all.documents[b].items[0]))
	})
	for _, number := range near[:min(len(near), maxNearest)] {
		scores[number].nearest = true
	}
}

// liftWeight weighs meaning against the best match by words. That match is
// trusted the more, the more of the query it holds and the rarer its terms are.
func liftWeight(best accumulator, queryWeight float64, params *Parameters) float64 {
	if best.score == 0 {
		return 1
	}
	return min(best.score, ampleScore) * params.LiftWeight * (1 - params.FullMatchDiscount*best.heldWeight/queryWeight)
}
