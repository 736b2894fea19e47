package search

import (
	"math"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

const (
	// Chance matches grow with a collection, so past baseSize documents a verdict
	// needs more evidence: sizeEffect times the logarithm of their number.
	baseSize, sizeEffect = 120, 0.015
	// listedShare is the part of the best score that lists an item which lacks some term.
	listedShare = 0.35
)

// thresholds says what it takes, for one query, to be listed, plausible and strong.
type thresholds struct {
	params *Parameters
	// queryWeight is the sum of the weighted IDF of the query's terms.
	queryWeight float64
	terms       int
	// translated is set for a CJK query, which finds English items by synonyms alone.
	translated bool
	// byWords is the document with the best score for words, and bestScore the best with meaning.
	byWords   accumulator
	bestScore float64
	// liftWeight turns a document's lift into score.
	liftWeight float64
	chance     float64
}

func newThresholds(scores []accumulator, q Query, queryWeight float64, documents int) *thresholds {
	t := &thresholds{
		params: q.params, queryWeight: queryWeight, terms: len(q.terms), translated: strings.ContainsFunc(q.text, text.IsCJK),
		chance: sizeEffect * math.Log(max(1, float64(documents)/baseSize)),
	}
	for i := range scores {
		if acc := &scores[i]; acc.score > t.byWords.score || acc.score == t.byWords.score && acc.heldWeight > t.byWords.heldWeight {
			t.byWords = *acc
		}
	}
	t.liftWeight = liftWeight(t.byWords, queryWeight, q.params)
	for i := range scores {
		t.bestScore = max(t.bestScore, t.score(&scores[i]))
	}
	return t
}

func (t *thresholds) score(acc *accumulator) float64 {
	score := acc.score + t.liftWeight*max(0, acc.lift)
	if acc.compared && acc.heldWeight == t.queryWeight {
		// The model reads only the opening of a body, and must not bury an item that has every word further down.
		score += t.params.AllWordsBonus * t.byWords.score
	}
	return score
}

// verbatim reports whether a document has the query word for word, as a mention in passing seldom does.
func (t *thresholds) verbatim(acc *accumulator) bool { return acc.bigrams >= t.terms-1 }

// evidence says how surely a document is the thing sought. Unlike a score, it compares across queries.
func (t *thresholds) evidence(acc *accumulator) float64 {
	doubt := t.params.MissingPenalty * (t.queryWeight - acc.heldWeight)
	if !t.verbatim(acc) {
		doubt += t.params.UndescribedPenalty * (t.queryWeight - acc.describedWeight)
	}
	// A sentence has words to spare, and "terraform modules" none.
	evidence := (acc.score - doubt/float64(t.terms)) / t.queryWeight
	if acc.compared {
		// Meaning adds to the words' evidence or takes from it, and is enough by itself when very near.
		evidence += t.params.LiftEvidence * (acc.describedLift - t.params.NeutralLift)
		evidence = max(evidence, t.params.StrongEvidence+acc.describedLift-t.params.StrongLift)
	}
	return evidence - t.chance
}

func (t *thresholds) strong(acc *accumulator) bool {
	return acc.named || (acc.confident || acc.compared) && t.evidence(acc) >= t.params.StrongEvidence
}

func (t *thresholds) plausible(acc *accumulator) bool {
	if acc.describedWeight == t.queryWeight || t.strong(acc) {
		return true
	}
	if acc.compared {
		return t.evidence(acc) >= t.params.PlausibleEvidenceWithModel
	}
	if acc.describedWeight == 0 && !t.verbatim(acc) {
		return false
	}
	// One synonym says little, unless the query is in another language.
	return (acc.confident || t.translated) && t.evidence(acc) >= t.params.PlausibleEvidence
}

func (t *thresholds) listed(acc *accumulator) bool {
	if acc.score == 0 && !acc.nearest {
		return acc.named
	}
	return acc.heldWeight == t.queryWeight || t.strong(acc) ||
		acc.score > 0 && acc.score >= listedShare*t.byWords.score || t.score(acc) >= listedShare*t.bestScore
}
