package search

import "math"

const (
	// strongShare is the part of a query's worth that a strong hit scores, if it
	// holds every word. Lacking words adds up to lackShare, spread over the
	// query's words: a sentence has some to spare, and "terraform modules" none.
	strongShare, lackShare = 0.15, 0.5
	// Chance matches grow with a collection, so past usualCount documents the
	// share rises by crowdEffect with the logarithm of their number.
	usualCount, crowdEffect = 120, 0.1
	// listedShare is the part of the best score that lists an item which lacks some word.
	listedShare = 0.35
)

// bar says what it takes, for one query, to be listed and to be strong.
type bar struct {
	worth, best, crowd float64
	terms              int
}

func newBar(tallies []tally, worth float64, terms, documents int) bar {
	b := bar{worth: worth, terms: terms, crowd: 1 + crowdEffect*math.Log(max(1, float64(documents)/usualCount))}
	for _, one := range tallies {
		b.best = max(b.best, one.score)
	}
	return b
}

func (b bar) strong(one tally) bool {
	return one.named || one.sure && one.score >= b.crowd*(strongShare*b.worth+lackShare*(b.worth-one.held)/float64(b.terms))
}

func (b bar) listed(one tally) bool {
	return b.strong(one) || one.score > 0 && (one.held == b.worth || one.score >= listedShare*b.best)
}
