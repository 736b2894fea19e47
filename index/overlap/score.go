package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Two items conflict if their overlap score is at least ConflictFrom. They are merely near each other if the score is at least NearFrom.
const (
	ConflictFrom = 0.5
	NearFrom     = 0.27
)

const (
	// minBaseline is the lowest value assumed for the similarity that arises by chance. It matters in a project so small
	// that an item has no similar items.
	minBaseline = 0.15
	// minAcrossBaseline is the lowest chance similarity assumed for items from two different repositories. Chance matches
	// are likelier among all repositories than within one.
	minAcrossBaseline = 0.25
	// Scores are rounded to multiples of 1/scoreSteps.
	scoreSteps = 1000
)

// conflictSlope is chosen so that a pair whose cosine equals its baseline plus the margin scores exactly ConflictFrom.
var conflictSlope = math.Atanh(ConflictFrom)

// overlapScore rates from 0 to 1 how much two items compete for the same requests. The order of the two items does not matter.
func overlapScore(a, b *weightedItem) float64 {
	return overlapScoreFromCosine(a.topic.dot(b.topic), a, b)
}

// overlapScoreFromCosine is like overlapScore, for a caller that already has the cosine of the two items' TF-IDF vectors.
func overlapScoreFromCosine(similarity float64, a, b *weightedItem) float64 {
	// Items made from one template, such as python-review and go-review, are similar but do not compete. The
	// score is lowered if each name has a subject that the other item never mentions.
	missing := a.nameWeightMissingFrom(b)
	if missing > 0 {
		missing = min(missing, b.nameWeightMissingFrom(a))
	}
	if a.isAlias && b.isAlias {
		// The bodies of aliases share the boilerplate that passes a request on, so only the descriptions count.
		similarity = min(similarity, a.repo.listings.toUnitTFIDF(a.listing).dot(b.repo.listings.toUnitTFIDF(b.listing)))
	}
	kinds := scoreMultiplierForKinds(a, b)
	rate := func(correctionA, correctionB float64) float64 {
		baseline := (a.chanceSimilarity(correctionA) + b.chanceSimilarity(correctionB)) / 2
		if a.repo != b.repo {
			baseline = max(baseline, minAcrossBaseline)
		}
		ratio := similarity * max(0, 1-missing) * kinds / (baseline + a.repo.params.ConflictMargin)
		return math.Tanh(ratio * conflictSlope)
	}
	result := rate(0, 0)
	if result >= NearFrom {
		// Scores are inflated in a small repository, so a pair counts as a conflict only if it still conflicts after the
		// correction for size.
		result = max(compressBelowConflictScore(result), rate(a.repo.sizeCorrection, b.repo.sizeCorrection))
	}
	if result > NearFrom && (a.refersUserTo(b) || b.refersUserTo(a)) {
		result = compressBelowConflictScore(result)
	}
	if a.triggers.sharesTerm(b.triggers) {
		result = max(result, NearFrom)
	}
	return math.Round(result*scoreSteps) / scoreSteps
}

// compressBelowConflictScore compresses the scores above NearFrom so that they keep their order but stay below ConflictFrom.
func compressBelowConflictScore(score float64) float64 {
	return min(score, NearFrom+(score-NearFrom)*(ConflictFrom-NearFrom))
}

// scoreMultiplierForKinds raises the score of two items of different kinds, since they tend to describe the same job in
// different words. It raises it further if one body names the other item. If the kinds are the same, such a
// mention lowers the score, because the two are then often steps of one process.
func scoreMultiplierForKinds(a, b *weightedItem) float64 {
	factor := a.repo.params.KindFactor
	sameKind, named := a.item.Kind == b.item.Kind, a.bodyMentions(b) || b.bodyMentions(a)
	switch {
	case a.item.Kind == "" || b.item.Kind == "", sameKind && !named:
		return 1
	case sameKind:
		return 1 / factor
	case named:
		return factor * factor
	}
	return factor
}

func overlapLevelForScore(score float64) model.Level {
	switch {
	case score >= ConflictFrom:
		return model.Conflict
	case score >= NearFrom:
		return model.Near
	}
	return ""
}

// chanceSimilarity returns the cosine with e that an unrelated item may reach just by being written in the same style.
func (e *weightedItem) chanceSimilarity(sizeCorrection float64) float64 {
	return min(max(e.baseline+sizeCorrection, minBaseline), e.repo.params.MaxBaseline)
}

func (e *weightedItem) nameWeightMissingFrom(other *weightedItem) float64 {
	var share float64
	for _, w := range e.subject {
		if !other.listing.hasTerm(w.term) && !other.body.hasTerm(w.term) && !other.listing.hasSimilarVerb(w.term) {
			share += float64(w.weight)
		}
	}
	return share
}

// bodyMentions reports whether e's body contains other's name. Only names with a hyphen are recognized.
func (e *weightedItem) bodyMentions(other *weightedItem) bool {
	_, found := slices.BinarySearch(e.compounds, other.wholeName)
	return found && e.wholeName != other.wholeName
}

// refersUserTo reports whether this item's description names the other item in a passage that says what this item is not for.
func (e *weightedItem) refersUserTo(other *weightedItem) bool {
	return e.disclaimed != "" && e.wholeName != other.wholeName && indexOfWholeWord(e.disclaimed, lowerCaseBareName(other.item)) >= 0
}
