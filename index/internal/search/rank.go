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
	// strongShare is the part of a query's worth that a strong hit scores.
	strongShare = 0.3
	// listedShare is how much of the query a hit covers, against the hit that covers most.
	listedShare = 0.3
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
	widest := 0.0
	for _, one := range tallies {
		widest = max(widest, one.covered)
	}

	var hits []Hit
	for number, one := range tallies {
		if !one.named && (one.score == 0 || one.covered < listedShare*widest) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil && q.hasPhrases(it) && (!one.suspect || !q.Excludes(it)) {
				hits = append(hits, hitOf(it, q, one, one.score/worth))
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

// hitOf scores below 1 for words, and adds 1 for a name that matches and 1
// more where it is spelt the same.
func hitOf(it *model.Item, q Query, one tally, share float64) Hit {
	hit := Hit{ID: it.ID, Score: share / (1 + share), Strong: one.named || one.sure && share >= strongShare}
	if !it.Kind.Callable() {
		hit.Score *= otherKindFactor
	}
	if !it.Status.Usable() {
		hit.Score *= unusableFactor
	}
	if one.named {
		hit.Score++
		if strings.EqualFold(it.Name, strings.TrimLeft(q.text, "/@")) {
			hit.Score++
		}
	}
	return hit
}
