package search

import (
	"cmp"
	"context"
	"math"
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

var (
	zoneWeight   = [zones]float64{inName: 8, inTrigger: 4, inBody: 1, inFiles: 0.3}
	lengthEffect = [zones]float64{inName: 0.5, inTrigger: 0.5, inBody: 0.75, inFiles: 0.9}
	saturation   = 3.0
	strongShare  = 0.35
	listedShare  = 0.3
	otherKinds   = 0.7
	unusable     = 0.9
)

// collection holds the documents by their number, and the totals of BM25F.
type collection struct {
	documents []entry
	count     int
	// words and filled are the length of each zone, and the documents that have it.
	words, filled [zones]int
}

// entry is one distinct content. It is empty for a deleted document's number.
type entry struct {
	items []string
	size  lengths
}

// add takes documents in the order of their numbers.
func (c *collection) add(number int, e entry) {
	c.documents = append(c.documents, make([]entry, number+1-len(c.documents))...)
	c.documents[number] = e
	c.count++
	for where, length := range e.size {
		c.words[where] += int(length)
		c.filled[where] += int(min(length, 1))
	}
}

func (c *collection) rarity(documents int) float64 {
	return math.Log(1 + (float64(c.count-documents)+0.5)/(float64(documents)+0.5))
}

// presence says how much a document is about a term, from 0 to 1.
func (c *collection) presence(p posting) float64 {
	size, sum := &c.documents[p.document].size, 0.0
	for where := range zones {
		if n := p.counts.in(where); n > 0 {
			relative := float64(size[where]) * float64(c.filled[where]) / float64(max(c.words[where], 1))
			sum += zoneWeight[where] * float64(n) / (1 - lengthEffect[where] + lengthEffect[where]*relative)
		}
	}
	return sum / (sum + saturation)
}

// tally is how one document fares against a query.
type tally struct {
	score float64
	// covered is the weight of the terms that it holds at all.
	covered float64
	// best is its score for the term in hand.
	best  float64
	named bool
}

// score tallies every document, and gives the score of a perfect match.
func (c *collection) score(ctx context.Context, m *matcher, q Query) (tallies []tally, perfect float64) {
	tallies = make([]tally, len(c.documents))
	for _, t := range q.terms {
		if ctx.Err() != nil {
			break
		}
		matches := m.matches(ctx, t)
		rarity := c.rarity(spread(matches))
		worth := t.weight * rarity
		perfect += worth
		for _, found := range matches {
			weight := t.weight * found.weight * min(rarity, c.rarity(len(found.postings)))
			for _, p := range found.postings {
				one := &tallies[p.document]
				one.best = max(one.best, weight*c.presence(p))
			}
		}
		for _, found := range matches {
			for _, p := range found.postings {
				if one := &tallies[p.document]; one.best > 0 {
					one.score, one.covered, one.best = one.score+one.best, one.covered+worth, 0
				}
			}
		}
	}
	for _, p := range m.postings(ctx, q.name) {
		tallies[p.document].named = true
	}
	return tallies, perfect
}

// spread is the number of documents of a term's commonest reading. Guesses
// count only where there is nothing else.
func spread(matches []match) (documents int) {
	for _, found := range matches {
		if found.guess == matches[0].guess {
			documents = max(documents, len(found.postings))
		}
	}
	return documents
}

func rank(ctx context.Context, from source, all *collection, q Query, lookup func(string) *model.Item) ([]Hit, error) {
	if q.Empty() {
		return nil, nil
	}
	m := &matcher{source: from, known: map[string][]posting{}}
	tallies, perfect := all.score(ctx, m, q)
	q.guessed.Store(&m.guessed)
	for _, p := range q.required {
		keepHolders(ctx, m, tallies, p)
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
			if it := lookup(id); it != nil && q.admits(it) {
				hits = append(hits, hitOf(it, q, one, one.score/perfect))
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
	for _, holder := range m.all(ctx, p.stems) {
		clear(tallies[next:holder.document])
		next = int(holder.document) + 1
	}
	clear(tallies[next:])
}

// hitOf scores below 1 for words, and adds 1 for a name that matches and 1
// more where it is spelt the same.
func hitOf(it *model.Item, q Query, one tally, share float64) Hit {
	hit := Hit{ID: it.ID, Score: share, Strong: one.named || share >= strongShare}
	if !it.Kind.Callable() {
		hit.Score *= otherKinds
	}
	if !it.Status.Usable() {
		hit.Score *= unusable
	}
	if one.named {
		hit.Score++
		if strings.EqualFold(it.Name, strings.TrimLeft(q.text, "/@")) {
			hit.Score++
		}
	}
	return hit
}
