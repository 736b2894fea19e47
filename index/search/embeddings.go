package search

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// The mean cosine of a few items is unreliable, so it is smoothed with priorItems imaginary items of cosine priorCosine.
	priorItems, priorCosine = 10, 0.15
	// Every item is somewhat similar to any query, so at most maxNearest items are listed for their embeddings alone. Each
	// of them must exceed the mean cosine of all items by at least minLift.
	maxNearest, minLift = 10, 0.15
	// The weight of embeddings grows with the best keyword score, but only up to keywordScoreCap. Reaching that score takes
	// several rare words.
	keywordScoreCap = 10
)

// WithMeaning returns a query that is ranked by embeddings as well as by keywords. It returns the query unchanged if
// embeddings is nil, if the query quotes a phrase, or if the model does not know the query's script.
func (q Query) WithMeaning(embeddings *embedding.Embeddings) Query {
	if embeddings != nil && !q.Empty() && len(q.required) == 0 && embeddings.Reads(q.text) {
		q.embeddings, q.vector = embeddings, embeddings.Encode(q.text)
	}
	return q
}

// compareEmbeddings sets the lift of each document that has a vector. The lift is how far its cosine with the query
// lies above the mean of all documents. Lifts differ much less between models than cosines do.
func compareEmbeddings(scores []documentScore, all *documentCollection, q Query, lookup func(string) *model.Item) {
	if q.vector == nil {
		return
	}
	sum, count := priorItems*priorCosine, float64(priorItems)
	for number := range all.documents {
		acc := &scores[number]
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil {
				if vectors := q.embeddings.Of(it); vectors[embedding.Listing] != nil {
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
			acc.lift -= sum / count
			if acc.lift >= minLift {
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

// embeddingScoreWeight returns the factor that converts a document's embedding similarity above the mean (its lift) into search
// score. Embeddings count for less when the best keyword match has more of the query's words, and when those words are
// rare.
func embeddingScoreWeight(best documentScore, queryWeight float64, params *Parameters) float64 {
	if best.score == 0 {
		return 1
	}
	return min(best.score, keywordScoreCap) * params.LiftWeight * (1 - params.FullMatchDiscount*best.matchedWeight/queryWeight)
}
