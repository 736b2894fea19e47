package drafts

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// The mean similarity of the runnersUp items after the best match estimates how similar an unrelated item is by chance. A large inventory
// has several true matches, so one more top item is skipped for every itemsPerRepeat items.
const (
	runnersUp      = 8
	itemsPerRepeat = 100
)

// similarItem is an existing item that may already do the job that a draft describes.
type similarItem struct {
	item       *model.Item
	similarity float64
	byMeaning  bool
}

type jobIndexCacheKey struct{}

// rankSimilarItems lists the existing items by similarity to the draft, the most similar first, with only one item from each set of copies.
// embeddings may be nil.
func rankSimilarItems(s *index.Snapshot, embeddings *embedding.Embeddings, draft *model.Item, isItself func(id string) bool) []similarItem {
	params := s.Parameters().Drafts
	byWords := index.Derived(s, jobIndexCacheKey{}, func() *overlap.Jobs { return overlap.NewJobs(s.Analysis()) }).Like(draft, params)
	blend := blendWithEmbeddingSimilarity(embeddings, draft, params)
	var all []similarItem
	for _, item := range s.Items {
		if item.Kind.Callable() && !isItself(item.ID) {
			all = append(all, similarItem{item, blend(item, byWords[item]), byWords[item] == 0})
		}
	}
	slices.SortStableFunc(all, func(a, b similarItem) int { return cmp.Compare(b.similarity, a.similarity) })
	all = dropDuplicateCopies(s, all)
	usual := meanRunnerUpSimilarity(all)
	for i := range all {
		all[i].similarity -= params.BaselineShare * usual
	}
	return all
}

// blendWithEmbeddingSimilarity returns a function that blends an item's word similarity with its embedding similarity. An item that has no
// embedding yet keeps its word similarity.
func blendWithEmbeddingSimilarity(
	embeddings *embedding.Embeddings, draft *model.Item, params overlap.DraftParameters,
) func(*model.Item, float64) float64 {
	if embeddings == nil {
		return func(_ *model.Item, byWords float64) float64 { return byWords }
	}
	own := embeddings.VectorsFor(draft)
	listing, body := embeddings.Probe(own[embedding.Listing]), embeddings.Probe(own[embedding.Body])
	return func(item *model.Item, byWords float64) float64 {
		its := embeddings.Of(item)
		if its[embedding.Listing] == nil {
			return byWords
		}
		closeness := listing.Closeness(its[embedding.Listing])
		if own[embedding.Body] != nil && its[embedding.Body] != nil {
			closeness += params.BodyShare * (max(body.Closeness(its[embedding.Listing]), body.Closeness(its[embedding.Body])) - closeness)
		}
		return params.KeywordWeight*byWords + params.EmbeddingWeight*(closeness-params.NeutralSimilarity)
	}
}

// reuseOrder lists the statuses from the easiest to reuse: what loads, what needs installing, and what needs mending.
var reuseOrder = []model.Status{model.Active, model.Conditional, model.Degraded, model.Library, model.Shadowed, model.Ignored}

// dropDuplicateCopies keeps one item from each set of copies: the first item, or a later copy that is easier to reuse.
func dropDuplicateCopies(s *index.Snapshot, all []similarItem) (kept []similarItem) {
	places := make(map[string]int, len(all))
	for _, c := range all {
		family := s.FamilyOrSelf(c.item.ID)
		if at, seen := places[family]; !seen {
			places[family], kept = len(kept), append(kept, c)
		} else if slices.Index(reuseOrder, c.item.Status) < slices.Index(reuseOrder, kept[at].item.Status) {
			kept[at].item = c.item
		}
	}
	return kept
}

func meanRunnerUpSimilarity(ranked []similarItem) (mean float64) {
	rest := ranked[min(len(ranked), 1+len(ranked)/itemsPerRepeat):]
	for _, c := range rest[:min(len(rest), runnersUp)] {
		mean += max(c.similarity, 0) / runnersUp
	}
	return mean
}
