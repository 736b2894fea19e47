package search

import "math"

const (
	// strongShare is the part of the query's weight that a strong hit must score
	// if it holds every term. The terms that it lacks add up to missingShare,
	// divided by the number of terms: a sentence has some to spare, and
	// "terraform modules" none.
	strongShare, missingShare = 0.15, 0.5
	// Chance matches grow with a collection, so past baseSize documents the
	// threshold rises by sizeEffect with the logarithm of their number.
	baseSize, sizeEffect = 120, 0.1
	// listedShare is the part of the best score that lists an item which lacks some term.
	listedShare = 0.35
)

// thresholds says what it takes, for one query, to be listed and to be strong.
type thresholds struct {
	// queryWeight is the sum of the weighted IDF of the query's terms.
	queryWeight           float64
	bestScore, sizeFactor float64
	terms                 int
}

func newThresholds(scores []accumulator, queryWeight float64, terms, documents int) thresholds {
	t := thresholds{queryWeight: queryWeight, terms: terms, sizeFactor: 1 + sizeEffect*math.Log(max(1, float64(documents)/baseSize))}
	for _, acc := range scores {
		t.bestScore = max(t.bestScore, acc.score)
	}
	return t
}

func (t thresholds) strong(acc accumulator) bool {
	missing := (t.queryWeight - acc.heldWeight) / float64(t.terms)
	return acc.named || acc.confident && acc.score >= t.sizeFactor*(strongShare*t.queryWeight+missingShare*missing)
}

func (t thresholds) listed(acc accumulator) bool {
	return t.strong(acc) || acc.score > 0 && (acc.heldWeight == t.queryWeight || acc.score >= listedShare*t.bestScore)
}
