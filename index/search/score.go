package search

import "context"

// accumulator adds up how one document fares against a query, term by term.
type accumulator struct {
	score float64
	// heldWeight is the weighted IDF of the terms that it matches by more than unlikely guesses.
	// describedWeight is that of the terms that its name or trigger matches at all.
	heldWeight, describedWeight float64
	// bigrams counts the neighbours in the query that are neighbours here too.
	bigrams int
	// These three are for the term being scored.
	termScore               float64
	termHeld, termDescribed bool
	// named is set where the query is one of its names, or translates to one.
	named bool
	// mayBeExcluded is set where it has all the words of an excluded phrase.
	mayBeExcluded bool
	// confident is set where it matches by more than synonyms and unlikely guesses.
	confident bool
	// lift is how much nearer it is in meaning than the mean, if it could be compared.
	// describedLift is the same for its name and trigger alone.
	lift, describedLift float64
	compared            bool
	// nearest is set on the few that meaning alone may list.
	nearest bool
}

// score scores every document, and gives the weighted IDF of all terms together.
func (m *matcher) score(ctx context.Context, q Query) (scores []accumulator, queryWeight float64) {
	m.fetch(ctx, q)
	scores = make([]accumulator, len(m.documents))
	for at, t := range q.terms {
		queryWeight += m.scoreTerm(scores, t.weight, m.matches(ctx, t))
		if at > 0 && !isCJK(t.word) {
			m.scoreBigram(scores, m.bigramMatches(ctx, q.terms[at-1], t))
		}
	}
	for _, name := range q.names() {
		for _, p := range m.postings(ctx, name) {
			scores[p.document].named = true
		}
	}
	return scores, queryWeight
}

// scoreTerm gives each document the score of its best variant of one term, and
// returns the term's weighted IDF.
func (m *matcher) scoreTerm(scores []accumulator, weight float64, matches []match) float64 {
	idf := m.idf(documentFrequency(matches))
	termWeight := weight * idf
	for _, found := range matches {
		// A rare variant must not outscore the word that was typed.
		factor := weight * found.weight * min(idf, m.idf(found.df))
		for _, p := range found.postings {
			acc := &scores[p.document]
			acc.termScore = max(acc.termScore, factor*m.saturatedTF(p, m.params))
			acc.termHeld = acc.termHeld || found.confident || found.synonym
			acc.termDescribed = acc.termDescribed || p.described()
			acc.confident = acc.confident || found.confident
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			if acc := &scores[p.document]; acc.termScore > 0 {
				acc.score += acc.termScore
				if acc.termHeld {
					acc.heldWeight += termWeight
				}
				if acc.termDescribed {
					acc.describedWeight += termWeight
				}
				acc.termScore, acc.termHeld, acc.termDescribed = 0, false, false
			}
		}
	}
	return termWeight
}

// scoreBigram gives each document the score of its best way to say two terms in a row.
func (m *matcher) scoreBigram(scores []accumulator, matches []match) {
	factor := m.params.BigramWeight * m.idf(documentFrequency(matches))
	for _, found := range matches {
		for _, p := range found.postings {
			acc := &scores[p.document]
			acc.termScore = max(acc.termScore, factor*m.saturatedTF(p, m.params))
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			if acc := &scores[p.document]; acc.termScore > 0 {
				acc.score, acc.termScore = acc.score+acc.termScore, 0
				acc.bigrams++
			}
		}
	}
}
