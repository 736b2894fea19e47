package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Hit is an item that matches a query.
type Hit struct {
	ID    string
	Score float64
	// Strong says that the item covers enough of the query to be the thing sought.
	Strong bool
}

const (
	// Most searches are for a skill, an agent or a command that can run.
	otherKindFactor = 0.7
	unusableFactor  = 0.9
)

func rank(ctx context.Context, from source, all *collection, q Query, lookup func(string) *model.Item) ([]Hit, error) {
	if q.Empty() {
		return nil, nil
	}
	m := &matcher{collection: all, source: from, known: map[string][]posting{}}
	tallies, worth := m.score(ctx, q)
	q.guessed.Store(&m.guessed)
	for _, p := range q.required {
		keepHolders(ctx, m, tallies, p)
	}
	for _, p := range q.excluded {
		for _, holder := range m.all(ctx, p.stems...) {
			tallies[holder.document].suspect = true
		}
	}
	if err := cmp.Or(m.err, ctx.Err()); err != nil {
		return nil, err
	}
	bar := newBar(tallies, worth, len(q.terms), all.count)

	var hits []Hit
	for number, one := range tallies {
		if !bar.listed(one) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil && q.hasPhrases(it) && (!one.suspect || !q.Excludes(it)) {
				hits = append(hits, hitOf(it, q, one, bar))
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return strings.Compare(a.ID, b.ID)
	})
	return hits, nil
}

// keepHolders clears the documents that lack a word of the phrase, so that
// their text need not be read.
func keepHolders(ctx context.Context, m *matcher, tallies []tally, p phrase) {
	next := 0
	for _, holder := range m.all(ctx, p.stems...) {
		clear(tallies[next:holder.document])
		next = int(holder.document) + 1
	}
	clear(tallies[next:])
}

// hitOf scores below 1 for words. It adds 1 where the query is one of the item's
// names, 1 where that is the name it is shown by, and 1 for the same spelling.
func hitOf(it *model.Item, q Query, one tally, bar bar) Hit {
	hit := Hit{ID: it.ID, Score: one.score / (one.score + bar.worth), Strong: bar.strong(one)}
	if !it.Kind.Callable() {
		hit.Score *= otherKindFactor
	}
	if !it.Status.Usable() {
		hit.Score *= unusableFactor
	}
	if one.named {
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
