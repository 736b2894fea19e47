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
	// Hits holds the best first.
	Hits []Hit
	// Guessed holds the stems that were put in for unfinished and mistyped words.
	Guessed []string
}

// Hit is an item that matches a query.
type Hit struct {
	ID    string
	Score float64
	// Strong says that the item covers enough of the query to be the thing sought.
	Strong bool
	// Plausible says that it may be. A strong hit is plausible too.
	Plausible bool
	// ByMeaning says that it has none of the query's words.
	ByMeaning bool
}

const (
	// Most searches are for a skill, an agent or a command that can run.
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
		keepHolders(ctx, m, scores, p)
	}
	for _, p := range q.excluded {
		for _, holder := range m.intersect(ctx, p.stems...) {
			scores[holder.document].mayBeExcluded = true
		}
	}
	if err := cmp.Or(m.err, ctx.Err()); err != nil {
		return Result{}, err
	}
	compareMeaning(scores, all, q, lookup)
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

// keepHolders clears the documents that lack a word of the phrase, so that
// their text need not be read.
func keepHolders(ctx context.Context, m *matcher, scores []accumulator, p phrase) {
	next := 0
	for _, holder := range m.intersect(ctx, p.stems...) {
		clear(scores[next:holder.document])
		next = int(holder.document) + 1
	}
	clear(scores[next:])
}

// hitOf scores below 1 for words and meaning. It adds 1 where the query is one of the item's
// names, 1 where that is the name it is shown by, and 1 for the same spelling.
func hitOf(it *model.Item, q Query, acc *accumulator, limits *thresholds) Hit {
	score := limits.score(acc)
	hit := Hit{
		ID: it.ID, Score: score / (score + limits.queryWeight),
		Strong: limits.strong(acc), Plausible: limits.plausible(acc), ByMeaning: acc.score == 0 && !acc.named,
	}
	hit.Score *= itemFactor(it)
	if it.Aside != "" { // a fixture is found, but even its name does not lift it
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

// itemFactor lowers the score of what is seldom the thing sought.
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
