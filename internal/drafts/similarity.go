package drafts

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// The similarity of the next runnersUp items shows how close an item comes by chance or by shared style. A large inventory has
// several true matches, so one more of the best is skipped for every itemsPerRepeat items.
const (
	runnersUp      = 8
	itemsPerRepeat = 100
)

// candidate is an item that may do a draft's job.
type candidate struct {
	item       *model.Item
	similarity float64
	byMeaning  bool
}

type jobsKey struct{}

// candidates lists one item of each family, the likeliest to replace the draft first. The embeddings may be nil.
func candidates(s *index.Snapshot, embeddings *embedding.Embeddings, draft *model.Item, isItself func(id string) bool) []candidate {
	params := s.Parameters().Drafts
	byWords := index.Derived(s, jobsKey{}, func() *overlap.Jobs { return overlap.NewJobs(s.Analysis()) }).Like(draft, params)
	blend := withEmbeddings(embeddings, draft, params)
	var all []candidate
	for _, item := range s.Items {
		if item.Kind.Callable() && !isItself(item.ID) {
			all = append(all, candidate{item, blend(item, byWords[item]), byWords[item] == 0})
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.similarity, a.similarity) })
	all = onePerFamily(s, all)
	usual := usualSimilarity(all)
	for i := range all {
		all[i].similarity -= params.BaselineShare * usual
	}
	return all
}

// withEmbeddings returns a function that blends an item's word similarity with its embedding similarity. An item that has no
// embedding yet keeps its word similarity.
func withEmbeddings(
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

// onePerFamily keeps the first of each family, or in its place a copy that loads.
func onePerFamily(s *index.Snapshot, all []candidate) (kept []candidate) {
	places := make(map[string]int, len(all))
	for _, c := range all {
		family := s.FamilyOrSelf(c.item.ID)
		if at, seen := places[family]; !seen {
			places[family], kept = len(kept), append(kept, c)
		} else if c.item.Status.Usable() && !kept[at].item.Status.Usable() {
			kept[at].item = c.item
		}
	}
	return kept
}

func usualSimilarity(ranked []candidate) (mean float64) {
	rest := ranked[min(len(ranked), 1+len(ranked)/itemsPerRepeat):]
	for _, c := range rest[:min(len(rest), runnersUp)] {
		mean += max(c.similarity, 0) / runnersUp
	}
	return mean
}
