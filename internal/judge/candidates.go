package judge

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/parallel"
)

const (
	// A pair of items is never sent to the judging model if both its word overlap score and its embedding cosine are below these values.
	leastScore, leastCosine = 0.1, 0.4
	// neighbours is how many of an item's most similar items, by embedding, are paired with the item as possible conflicts.
	neighbours = 8
)

type candidatePair struct {
	a, b      *model.Item
	closeness float64
	// shown is true if the dashboard already shows the pair as a possible conflict because of shared words. Such pairs are judged first.
	shown bool
}

// findCandidatePairs lists the pairs that may conflict, the likeliest first. They are found by shared words, and by embeddings if
// there is a model.
func findCandidatePairs(s *index.Snapshot, embeddings *embedding.Embeddings) (all []candidatePair) {
	scopeOf, seen := s.Analysis().Scopes(s.Contexts), map[[2]*model.Item]bool{}
	wholeCosine, params := s.Analysis().WholeCosines(), s.Parameters().Shortlist
	add := func(a, b *model.Item, shown bool) {
		if b.ID < a.ID {
			a, b = b, a
		}
		if seen[[2]*model.Item{a, b}] || scopeOf(a, b) == "" {
			return
		}
		seen[[2]*model.Item{a, b}] = true
		var listings, bodies float64
		if embeddings != nil {
			x, y := embeddings.Of(a), embeddings.Of(b)
			listings, bodies = embedding.Cosine(x[embedding.Listing], y[embedding.Listing]), embedding.Cosine(x[embedding.Body], y[embedding.Body])
		}
		if score := s.Analysis().Score(a, b); score >= leastScore || listings >= leastCosine {
			score += params.AllWordsWeight * wholeCosine(a, b)
			all = append(all, candidatePair{a, b, score + params.ListingEmbeddingWeight*listings + params.BodyEmbeddingWeight*bodies, shown})
		}
	}
	for _, o := range s.Overlaps {
		// The score is used and not the level, since an earlier verdict may have changed the level.
		shown := o.Score >= overlap.ConflictFrom && s.Handoff(o.A, o.B) == nil && s.Handoff(o.B, o.A) == nil
		if shown || o.Scope != model.Across {
			add(s.Item(o.A), s.Item(o.B), shown)
		}
	}
	s.Analysis().EachNeighbour(func(a, b *model.Item) { add(a, b, false) })
	if embeddings != nil {
		for _, items := range s.Analysis().Contenders() {
			for i, nearest := range nearestItemsByEmbedding(items, embeddings) {
				for _, other := range nearest {
					add(items[i], other, false)
				}
			}
		}
	}
	slices.SortFunc(all, compareByConflictLikelihood)
	return all
}

func compareByConflictLikelihood(x, y candidatePair) int {
	switch {
	case x.shown == y.shown:
		return cmp.Or(cmp.Compare(y.closeness, x.closeness), cmp.Compare(x.a.ID, y.a.ID), cmp.Compare(x.b.ID, y.b.ID))
	case x.shown:
		return -1
	}
	return 1
}

func nearestItemsByEmbedding(items []*model.Item, embeddings *embedding.Embeddings) [][]*model.Item {
	vectors, nearest := make([]embedding.Vector, len(items)), make([][]*model.Item, len(items))
	for i, item := range items {
		vectors[i] = embeddings.Of(item)[embedding.Listing]
	}
	parallel.Each(len(items), func(i int) {
		var distances []float64
		for j, other := range items {
			distance := 1 - embedding.Cosine(vectors[i], vectors[j])
			if at, _ := slices.BinarySearch(distances, distance); j != i && at < neighbours {
				kept := min(len(distances)+1, neighbours)
				distances, nearest[i] = slices.Insert(distances, at, distance)[:kept], slices.Insert(nearest[i], at, other)[:kept]
			}
		}
	})
	return nearest
}
