package search

import (
	"context"
	"math"

	"github.com/cespare/xxhash/v2"
)

// The parameters of BM25F.
var (
	zoneWeight   = [zones]float64{inName: 16, inTrigger: 4, inBody: 1, inFiles: 0.3}
	lengthEffect = [zones]float64{inName: 0.5, inTrigger: 0.5, inBody: 0.9, inFiles: 0.9}
)

var (
	saturation = 3.0
	// neighbourWeight is for two words of the query that stand together.
	neighbourWeight = 0.3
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
	profile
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
	// covered is the worth of the terms that it holds at all.
	covered float64
	// best is its score for the term in hand.
	best  float64
	named bool
}

// score tallies every document, and gives the worth of all terms together.
func (c *collection) score(ctx context.Context, m *matcher, q Query) (tallies []tally, worth float64) {
	tallies = make([]tally, len(c.documents))
	for at, t := range q.terms {
		worth += c.scoreTerm(tallies, t.weight, m.matches(ctx, t))
		if at > 0 && !isCJK(t.word) {
			c.scoreNeighbours(ctx, tallies, m, q.terms[at-1].stem(), t.stem())
		}
	}
	for _, p := range m.postings(ctx, q.name) {
		tallies[p.document].named = true
	}
	return tallies, worth
}

// scoreTerm gives each document the score of its best reading of one term.
func (c *collection) scoreTerm(tallies []tally, weight float64, matches []match) (worth float64) {
	rarity := c.rarity(spread(matches))
	worth = weight * rarity
	for _, found := range matches {
		factor := weight * found.weight * min(rarity, c.rarity(found.documents))
		for _, p := range found.postings {
			one := &tallies[p.document]
			one.best = max(one.best, factor*c.presence(p))
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			if one := &tallies[p.document]; one.best > 0 {
				one.score, one.covered, one.best = one.score+one.best, one.covered+worth, 0
			}
		}
	}
	return worth
}

// spread is the number of documents of a term's commonest reading. Guesses
// count only where there is nothing else.
func spread(matches []match) (documents int) {
	for _, found := range matches {
		if found.guess == matches[0].guess {
			documents = max(documents, found.documents)
		}
	}
	return documents
}

func (c *collection) scoreNeighbours(ctx context.Context, tallies []tally, m *matcher, first, second string) {
	hash := pairHash(xxhash.Sum64String(first), xxhash.Sum64String(second))
	var together []posting
	for _, p := range m.all(ctx, []string{first, second}) {
		if c.documents[p.document].pairs.has(hash) {
			together = append(together, p)
		}
	}
	factor := neighbourWeight * c.rarity(len(together))
	for _, p := range together {
		tallies[p.document].score += factor * c.presence(p)
	}
}
