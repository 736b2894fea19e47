package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Result is the answer to a query.
type Result struct {
	// Hits is sorted with the best hit first.
	Hits []Hit
	// Guessed holds the stems that were substituted for unfinished and mistyped words.
	Guessed []string
}

// Hit is an item that matches a query.
type Hit struct {
	ID    string
	Score float64
	// Strong is true if the item matches enough of the query to be what the user is looking for.
	Strong bool
	// Plausible is true if the item may be what the user is looking for. Every strong hit is plausible.
	Plausible bool
	// ByMeaning is true if the item has none of the query's words and was found by its embedding.
	ByMeaning bool
}

const (
	// Most searches are for a working skill, agent or command, so these factors lower the scores of other
	// kinds, of items that do not load, and of fixtures.
	otherKindFactor = 0.7
	unusableFactor  = 0.9
	asideFactor     = 0.4
)

func rank(ctx context.Context, from source, all *collection, q Query, lookup func(string) *model.Item) (Result, error) {
	if q.Empty() {
		return Result{}, nil
	}
	m := &matcher{collection: all, params: q.params, source: from, cached: map[string][]posting{}}
	scores, queryWeight := m.score(ctx, q)
	for _, p := range q.required {
		keepContaining(ctx, m, scores, p)
	}
	for _, p := range q.excluded {
		for _, found := range m.intersect(ctx, p.stems...) {
			scores[found.document].mayBeExcluded = true
		}
	}
	if err := cmp.Or(m.err, ctx.Err()); err != nil {
		return Result{}, err
	}
	compareEmbeddings(scores, all, q, lookup)
	limits := newThresholds(scores, q, queryWeight, all.count)

	var hits []Hit
	for number := range scores {
		acc := &scores[number]
		if !limits.listed(acc) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil && q.hasPhrases(it) && (!acc.mayBeExcluded || !q.Excludes(it)) {
				hits = append(hits, hitOf(it, q, acc, limits))
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return strings.Compare(a.ID, b.ID)
	})
	return Result{Hits: hits, Guessed: m.guessed}, nil
}

// keepContaining resets the scores of the documents that lack a word of the phrase, so that their text need not be searched.
func keepContaining(ctx context.Context, m *matcher, scores []accumulator, p phrase) {
	next := 0
	for _, found := range m.intersect(ctx, p.stems...) {
		clear(scores[next:found.document])
		next = int(found.document) + 1
	}
	clear(scores[next:])
}

// hitOf gives a score below 1 for keywords and embeddings. It adds 1 if the query is one of the item's names,
// 1 more if that is the displayed name, and 1 more if the punctuation is the same too.
func hitOf(it *model.Item, q Query, acc *accumulator, limits *thresholds) Hit {
	score := limits.score(acc)
	hit := Hit{
		ID: it.ID, Score: score / (score + limits.queryWeight),
		Strong: limits.strong(acc), Plausible: limits.plausible(acc), ByMeaning: acc.score == 0 && !acc.named,
	}
	hit.Score *= itemFactor(it)
	if it.Aside != "" { // A fixture is listed, but is never strong and gets no bonus for its name.
		hit.Strong = false
	} else if acc.named {
		hit.Score++
		if nameTerm(it.Name) == q.name {
			hit.Score++
		}
		if strings.EqualFold(it.Name, strings.TrimLeft(q.text, "/@")) {
			hit.Score++
		}
	}
	return hit
}

// itemFactor returns a factor below 1 for the items that users seldom look for.
func itemFactor(it *model.Item) float64 {
	factor := 1.0
	if !it.Kind.Callable() {
		factor *= otherKindFactor
	}
	if !it.Status.Usable() {
		factor *= unusableFactor
	}
	if it.Aside != "" {
		factor *= asideFactor
	}
	return factor
}
