package triggers

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// requestMatch is an item with a score for how well the item's description matches a user's request.
type requestMatch struct {
	item      *model.Item
	score     float64
	byMeaning bool
}

// rankItemsForRequest lists the items that match a request better than chance, the best match first. byWords holds each item's score from
// shared words. embeddings may be nil.
func rankItemsForRequest(
	params overlap.RequestParameters, request string, items []*model.Item, byWords []float64, embeddings *embedding.Embeddings,
) (all []requestMatch) {
	var probe embedding.Probe
	if embeddings != nil {
		probe = embeddings.Probe(embeddings.Encode(request))
	}
	for i, item := range items {
		score := byWords[i]
		if embeddings != nil {
			if listing := embeddings.Of(item)[embedding.Listing]; listing != nil {
				score = params.KeywordWeight*score + params.EmbeddingWeight*(probe.Closeness(listing)-params.NeutralSimilarity)
			}
		}
		if score >= params.MinScore {
			all = append(all, requestMatch{item, math.Round(math.Tanh(score)*1000) / 1000, byWords[i] == 0})
		}
	}
	slices.SortFunc(all, func(a, b requestMatch) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.item.ID, b.item.ID))
	})
	return all
}
