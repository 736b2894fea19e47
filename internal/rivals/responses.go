package rivals

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// response is how well an item's listing answers a request.
type response struct {
	item      *model.Item
	score     float64
	byMeaning bool
}

// responses lists the items that match by more than chance, the best first.
// byWords holds their scores on words. The embeddings may be nil.
func responses(
	params overlap.RequestParameters, request string, items []*model.Item, byWords []float64, embeddings *embedding.Embeddings,
) (all []response) {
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
			all = append(all, response{item, math.Round(math.Tanh(score)*1000) / 1000, byWords[i] == 0})
		}
	}
	slices.SortFunc(all, func(a, b response) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.item.ID, b.item.ID))
	})
	return all
}
