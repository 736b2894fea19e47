package search

import (
	"context"
	"slices"
	"sync"
)

// scoreBuffers holds lists of scores for reuse, since they are a third of what a search allocates.
var scoreBuffers = sync.Pool{New: func() any { return new([]documentScore) }}

// documentScore collects the score of one document for a query, term by term.
type documentScore struct {
	// wordScore is the part of score that single words earn. It leaves out bigrams, since a familiar phrase such as "pull request"
	// helps to rank a document, but does not show that the document answers the rest of the query.
	score, wordScore float64
	// matchedWeight is the weighted IDF of the query terms that the document matches, not counting unlikely guesses.
	// describedWeight is the weighted IDF of the terms that its name or description matches in any way.
	matchedWeight, describedWeight float64
	// bigrams counts the pairs of consecutive query words that are consecutive in the document too.
	bigrams int
	// These four fields hold this document's running result for the query word that is currently being scored.
	termScore                                float64
	termMatched, termDescribed, termRepeated bool
	// named is true if the query is one of the document's names, or translates to one. translatesToName tells the latter.
	named, translatesToName bool
	// describesSubject is true if the name or description holds a word of the query's subject as it was typed. namesSubject is
	// true if the name holds such a word, and few other items are described by it.
	describesSubject, namesSubject bool
	// repeatedTerms counts the query's terms that the document holds as they were typed, and more often than in passing.
	repeatedTerms int
	// mayBeExcluded is true if the document has all the words of an excluded phrase, though perhaps not in a row.
	mayBeExcluded bool
	// confident is true if some term matches other than through a synonym or an unlikely guess.
	confident bool
	// lift is how far the document's cosine with the query lies above the mean of all documents. describedLift is the same
	// for the name and description alone. Both are set only if compared is true, which requires the document to have an
	// embedding.
	lift, describedLift float64
	compared            bool
	// nearest is true for the few documents that are listed for their embeddings even if no word matches.
	nearest bool
}

// scoreDocuments computes the keyword score of every document, and returns the scores with the total weighted IDF of the query's terms.
// The scores overwrite buffer, if they fit.
func (m *termMatcher) scoreDocuments(ctx context.Context, q Query, buffer []documentScore) (scores []documentScore, queryWeight float64) {
	m.prefetchPostings(ctx, q)
	scores = slices.Grow(buffer[:0], len(m.documents))[:len(m.documents)]
	clear(scores)
	for at, t := range q.terms {
		queryWeight += m.scoreTerm(scores, t, m.findTermMatches(ctx, t))
		if at > 0 && !isCJK(t.word) {
			m.scoreBigram(scores, m.bigramMatches(ctx, q.terms[at-1], t))
		}
	}
	for _, name := range q.wholeNameTerms() {
		for _, p := range m.postingsOfStem(ctx, name) {
			acc := &scores[p.document]
			acc.translatesToName = name != q.name && (acc.translatesToName || !acc.named)
			acc.named = true
		}
	}
	return scores, queryWeight
}

// scoreTerm gives each document the score of its best variant of one term, and
// returns the term's weighted IDF.
func (m *termMatcher) scoreTerm(scores []documentScore, t queryTerm, matches []variantMatch) float64 {
	idf := m.idf(documentFrequency(matches))
	termWeight := t.weight * idf
	for _, found := range matches {
		// The IDF is capped, so that a rare synonym or correction cannot outscore the word that the user typed.
		factor := t.weight * found.weight * min(idf, m.idf(found.df))
		for _, p := range found.postings {
			acc := &scores[p.document]
			acc.termScore = max(acc.termScore, factor*m.saturatedTF(p, m.params))
			acc.termMatched = acc.termMatched || found.confident || found.synonym
			acc.termDescribed = acc.termDescribed || p.isInNameOrDescription()
			acc.confident = acc.confident || found.confident
			acc.termRepeated = acc.termRepeated || found.typed && !p.isPassingMention()
		}
		if found.typed && t.namesSubject() {
			m.markSubject(scores, keepNameOrDescriptionPostings(found.postings))
		}
	}
	for _, found := range matches {
		for _, p := range found.postings {
			if acc := &scores[p.document]; acc.termScore > 0 {
				acc.score += acc.termScore
				acc.wordScore += acc.termScore
				if acc.termMatched {
					acc.matchedWeight += termWeight
				}
				if acc.termDescribed {
					acc.describedWeight += termWeight
				}
				if acc.termRepeated {
					acc.repeatedTerms++
				}
				acc.termScore, acc.termMatched, acc.termDescribed, acc.termRepeated = 0, false, false, false
			}
		}
	}
	return termWeight
}

// markSubject notes which documents have a word of the query's subject in their name or description.
func (m *termMatcher) markSubject(scores []documentScore, described []posting) {
	distinctive := len(described) <= mostItemsOfDistinctiveWord(m.count)
	for _, p := range described {
		acc := &scores[p.document]
		acc.describesSubject = true
		acc.namesSubject = acc.namesSubject || distinctive && p.tf.countInZone(inName) > 0
	}
}

// scoreBigram adds to each document the score of its best match for two consecutive query terms.
func (m *termMatcher) scoreBigram(scores []documentScore, matches []variantMatch) {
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
