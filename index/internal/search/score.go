package search

import (
	"context"
	"github.com/skillatlas/skillatlas/index/internal/text"
	"math"
)

// The parameters of BM25F.
var (
	zoneWeight   = [zones]float64{inName: 16, inTrigger: 4, inBody: 1, inFiles: 0.3}
	lengthEffect = [zones]float64{inName: 0.5, inTrigger: 0.5, inBody: 0.9, inFiles: 0.9}
)

const (
	saturation = 4.0
	// neighbourWeight is for two words of the query that stand together.
	neighbourWeight = 0.3
	// coverageEffect is how much an item loses for the words that it lacks.
	coverageEffect = 0.5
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
	return text.IDF(c.count, documents)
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
	// covered is the worth of the terms that it matches at all, and held of
	// those that it matches by more than idle guesses.
	covered, held float64
	// best is its score for the term in hand.
	best float64
	// named is set where the query is one of its names, and suspect where it
	// has the words of something that the query excludes.
	named, suspect bool
	// holds is set where the term in hand counts as held.
	holds bool
	// sure is set where it matches by more than synonyms and idle guesses.
	sure bool
}

// score tallies every document, and gives the worth of all terms together.
func (m *matcher) score(ctx context.Context, q Query) (tallies []tally, worth float64) {
	tallies = make([]tally, len(m.documents))
	for at, t := range q.terms {
		worth += m.scoreTerm(tallies, t.weight, m.matches(ctx, t))
		if at > 0 && !isCJK(t.word) {
			m.scoreNeighbours(tallies, m.neighbours(ctx, q.terms[at-1], t))
		}
	}
	for at := range tallies {
		// A missing word matters less, the more words there are.
		if one := &tallies[at]; one.score > 0 && one.covered < worth {
			one.score *= math.Pow(one.covered/worth, coverageEffect/float64(len(q.terms)))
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
			one.holds = one.holds || found.sure || found.loose
			one.sure = one.sure || found.sure
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			if one := &tallies[p.document]; one.best > 0 {
				one.score, one.covered, one.best = one.score+one.best, one.covered+worth, 0
				if one.holds {
					one.held, one.holds = one.held+worth, false
				}
			}
		}
	}
	return worth
}

// scoreNeighbours gives each document the score of its best way to say two terms in a row.
func (c *collection) scoreNeighbours(tallies []tally, matches []match) {
	factor := neighbourWeight * c.rarity(spread(matches))
	for _, found := range matches {
		for _, p := range found.postings {
			one := &tallies[p.document]
			one.best = max(one.best, factor*c.presence(p))
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			one := &tallies[p.document]
			one.score, one.best = one.score+one.best, 0
		}
	}
}
