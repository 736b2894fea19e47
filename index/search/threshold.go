package search

import (
	"math"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

const (
	// A larger collection has more chance matches. So beyond baseSize documents a hit needs more evidence to be strong
	// or plausible, namely sizeEffect times the logarithm of how much larger the collection is.
	baseSize, sizeEffect = 120, 0.05
	// An item that lacks some query term is listed only if it reaches listedShare of the best score.
	listedShare = 0.35
	// An embedding makes a hit plausible by itself from this share of the lift that makes it strong.
	plausibleLiftShare = 0.75
	// A query's weight adds evidence only up to maxSpecificity, so that mere length does not make a hit strong.
	maxSpecificity = 25
	// A word is distinctive if it describes at most fewItems items, or one in fewItemsOneIn.
	fewItems, fewItemsOneIn = 3, 20
)

// hitThresholds decides, for one query, which documents are listed, which are plausible and which are strong.
type hitThresholds struct {
	params *Parameters
	// queryWeight is the sum of the weighted IDF of the query's terms.
	queryWeight float64
	terms       int
	// translated is true for a query in Chinese, Japanese or Korean, which can match English items only through synonyms.
	translated bool
	// byWords is the document with the best keyword score. bestScore is the best score once embeddings are counted too.
	byWords   documentScore
	bestScore float64
	// liftWeight converts a document's embedding similarity above the mean (its lift) into search score.
	liftWeight  float64
	sizePenalty float64
}

func sizePenalty(documents int) float64 {
	return sizeEffect * math.Log(max(1, float64(documents)/baseSize))
}

func mostItemsOfDistinctiveWord(documents int) int { return max(fewItems, documents/fewItemsOneIn) }

func newThresholds(scores []documentScore, q Query, queryWeight float64, documents int) *hitThresholds {
	t := &hitThresholds{
		params: q.params, queryWeight: queryWeight, terms: len(q.terms), translated: strings.ContainsFunc(q.text, text.IsCJK),
		sizePenalty: sizePenalty(documents),
	}
	for i := range scores {
		if acc := &scores[i]; acc.score > t.byWords.score || acc.score == t.byWords.score && acc.matchedWeight > t.byWords.matchedWeight {
			t.byWords = *acc
		}
	}
	t.liftWeight = embeddingScoreWeight(t.byWords, queryWeight, q.params)
	for i := range scores {
		t.bestScore = max(t.bestScore, t.combinedScore(&scores[i]))
	}
	return t
}

func (t *hitThresholds) combinedScore(acc *documentScore) float64 {
	score := acc.score + t.liftWeight*max(0, acc.lift)
	if acc.compared && acc.matchedWeight == t.queryWeight {
		// The embedding model reads only the start of a body. This bonus keeps an item from ranking too low when all the
		// query's words occur later in the body.
		score += t.params.AllWordsBonus * t.byWords.score
	}
	return score
}

// containsQueryVerbatim reports whether a document contains the query word for word, which a passing mention of the subject seldom does.
func (t *hitThresholds) containsQueryVerbatim(acc *documentScore) bool {
	return acc.bigrams >= t.terms-1
}

// repeatsQuery reports whether a document contains the query word for word, and none of its words only in passing.
func (t *hitThresholds) repeatsQuery(acc *documentScore) bool {
	return t.containsQueryVerbatim(acc) && acc.repeatedTerms == t.terms
}

// matchConfidence measures how surely a document is the one that the user is looking for. Unlike a score, it can be
// compared between queries.
func (t *hitThresholds) matchConfidence(acc *documentScore) float64 {
	// Many rare words match by chance less often than a few common ones, so the same share of a heavier query says more.
	evidence := acc.wordScore/t.queryWeight + t.params.SpecificityEvidence*math.Log(min(t.queryWeight, maxSpecificity))
	if !t.containsQueryVerbatim(acc) {
		// The penalty is divided by the number of terms, since a missing word matters less in a sentence than in "terraform modules".
		evidence -= t.params.UndescribedPenalty * (1 - acc.describedWeight/t.queryWeight) / float64(t.terms)
	}
	if acc.compared {
		byMeaning := t.params.LiftEvidence * (acc.describedLift - t.params.NeutralLift)
		// The embedding is of the description, so it cannot speak against a body that repeats the query.
		if byMeaning > 0 || !t.repeatsQuery(acc) {
			evidence += byMeaning
		}
	}
	return evidence - t.sizePenalty
}

// isStrongHit needs ample evidence, or a very similar embedding. Guesses, synonyms and passing mentions are never enough unless an
// embedding has been weighed with them.
func (t *hitThresholds) isStrongHit(acc *documentScore) bool {
	if acc.named && !acc.translatesToName || acc.compared && acc.describedLift-t.sizePenalty >= t.params.StrongLift {
		return true
	}
	return (acc.describesSubject || t.repeatsQuery(acc) || acc.compared) && t.matchConfidence(acc) >= t.params.StrongEvidence
}

func (t *hitThresholds) isPlausibleHit(acc *documentScore) bool {
	if acc.named || acc.namesSubject || acc.describedWeight == t.queryWeight || t.isStrongHit(acc) {
		return true
	}
	if acc.repeatedTerms == t.terms || t.translated && acc.matchedWeight == t.queryWeight {
		return true
	}
	if acc.compared {
		return acc.describedLift >= plausibleLiftShare*t.params.StrongLift || t.matchConfidence(acc) >= t.params.PlausibleEvidenceWithModel
	}
	if acc.describedWeight == 0 && !t.containsQueryVerbatim(acc) {
		return false
	}
	// Synonyms alone are too weak a match, unless the query is in another language and can match in no other way.
	return (acc.confident || t.translated) && t.matchConfidence(acc) >= t.params.PlausibleEvidence
}

func (t *hitThresholds) isWorthListing(acc *documentScore) bool {
	if acc.score == 0 && !acc.nearest {
		return acc.named
	}
	return acc.named || acc.matchedWeight == t.queryWeight || t.isStrongHit(acc) ||
		acc.score > 0 && acc.score >= listedShare*t.byWords.score || t.combinedScore(acc) >= listedShare*t.bestScore
}
