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
	// Corrections tells the same in words, for the user.
	Corrections Corrections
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

func rankDocuments(
	ctx context.Context, from postingSource, all *documentCollection, q Query, lookup func(string) *model.Item,
) (Result, error) {
	if q.Empty() {
		return Result{}, nil
	}
	m := &termMatcher{documentCollection: all, params: q.params, source: from, cached: map[string][]posting{}}
	buffer := scoreBuffers.Get().(*[]documentScore)
	defer scoreBuffers.Put(buffer)
	scores, queryWeight := m.scoreDocuments(ctx, q, *buffer)
	*buffer = scores
	for _, p := range q.required {
		dropDocumentsLackingPhraseWords(ctx, m, scores, p)
	}
	for _, p := range q.excluded {
		for _, found := range m.findDocumentsWithAllStems(ctx, p.stems...) {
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
		if !limits.isWorthListing(acc) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		for _, id := range all.documents[number].items {
			if it := lookup(id); it != nil && q.hasPhrases(it) && (!acc.mayBeExcluded || !q.Excludes(it)) {
				hits = append(hits, buildHit(it, q, acc, limits))
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return strings.Compare(a.ID, b.ID)
	})
	guessed, corrections := m.describeGuesses(lookup)
	return Result{Hits: hits, Guessed: guessed, Corrections: corrections}, nil
}

// dropDocumentsLackingPhraseWords resets the scores of the documents that lack a word of the phrase, so that their text
// need not be searched.
func dropDocumentsLackingPhraseWords(ctx context.Context, m *termMatcher, scores []documentScore, p exactPhrase) {
	next := 0
	for _, found := range m.findDocumentsWithAllStems(ctx, p.stems...) {
		clear(scores[next:found.document])
		next = int(found.document) + 1
	}
	clear(scores[next:])
}

// buildHit builds the search hit for an item. Keywords and embeddings give a score below 1. The score gains 1 if the query
// is one of the item's names, 1 more if that name is the displayed name, and 1 more if the punctuation is the same too.
func buildHit(it *model.Item, q Query, acc *documentScore, limits *hitThresholds) Hit {
	score := limits.combinedScore(acc)
	hit := Hit{
		ID: it.ID, Score: score / (score + limits.queryWeight),
		Strong: limits.isStrongHit(acc), Plausible: limits.isPlausibleHit(acc), ByMeaning: acc.score == 0 && !acc.named,
	}
	hit.Score *= scoreFactorForKindAndStatus(it)
	if it.Aside != "" { // A fixture is listed, but is never strong and gets no bonus for its name.
		hit.Strong = false
	} else if acc.named {
		hit.Score++
		if wholeNameTerm(it.Name) == q.name {
			hit.Score++
		}
		if strings.EqualFold(it.Name, strings.TrimLeft(q.text, "/@")) {
			hit.Score++
		}
	}
	return hit
}

// scoreFactorForKindAndStatus returns a factor below 1 for the items that users seldom look for.
func scoreFactorForKindAndStatus(it *model.Item) float64 {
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
