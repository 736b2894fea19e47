package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// A pair is a conflict from the score ConflictFrom, and near from the score NearFrom.
const (
	ConflictFrom = 0.5
	NearFrom     = 0.27
)

const (
	// minBaseline is the lowest baseline. It matters in a project so small that an item has no neighbours.
	minBaseline = 0.15
	// minAcrossBaseline is the lowest baseline for a pair from two repositories, since chance matches are
	// likelier among all repositories than the neighbours within one suggest.
	minAcrossBaseline = 0.25
	// Scores are rounded to multiples of 1/scoreSteps.
	scoreSteps = 1000
)

// conflictSlope is chosen so that a pair whose cosine equals its baseline plus the margin scores exactly ConflictFrom.
var conflictSlope = math.Atanh(ConflictFrom)

// score rates two entries from 0 to 1. Their order does not matter.
func score(a, b *entry) float64 { return scoreFrom(a.topic.dot(b.topic), a, b) }

// scoreFrom is like score for a caller that already has the cosine of the two topics.
func scoreFrom(similarity float64, a, b *entry) float64 {
	// Items made from one template, such as python-review and go-review, are similar but do not compete. The
	// score is lowered if each name has a subject that the other item never mentions.
	missing := a.subjectMissingFrom(b)
	if missing > 0 {
		missing = min(missing, b.subjectMissingFrom(a))
	}
	kinds := kindFactor(a, b)
	rate := func(correctionA, correctionB float64) float64 {
		baseline := (a.clampedBaseline(correctionA) + b.clampedBaseline(correctionB)) / 2
		if a.repo != b.repo {
			baseline = max(baseline, minAcrossBaseline)
		}
		ratio := similarity * max(0, 1-missing) * kinds / (baseline + a.repo.params.ConflictMargin)
		return math.Tanh(ratio * conflictSlope)
	}
	result := rate(0, 0)
	if result >= NearFrom {
		// A pair is a conflict only if it is still one after the correction for a small repository.
		result = max(atMostNear(result), rate(a.repo.sizeCorrection, b.repo.sizeCorrection))
	}
	if result > NearFrom && (a.defersTo(b) || b.defersTo(a)) {
		result = atMostNear(result)
	}
	return math.Round(result*scoreSteps) / scoreSteps
}

// atMostNear compresses the scores above NearFrom so that they keep their order but stay below ConflictFrom.
func atMostNear(score float64) float64 {
	return min(score, NearFrom+(score-NearFrom)*(ConflictFrom-NearFrom))
}

// kindFactor raises the score of two items of different kinds, since they tend to describe the same job in
// different words. It raises it further if one body names the other item. If the kinds are the same, such a
// mention lowers the score, because the two are then often steps of one process.
func kindFactor(a, b *entry) float64 {
	factor := a.repo.params.KindFactor
	sameKind, named := a.item.Kind == b.item.Kind, a.mentions(b) || b.mentions(a)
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

func levelOf(score float64) model.Level {
	switch {
	case score >= ConflictFrom:
		return model.Conflict
	case score >= NearFrom:
		return model.Near
	}
	return ""
}

// clampedBaseline returns the cosine with e that an unrelated item may reach just by being written in the same style.
func (e *entry) clampedBaseline(sizeCorrection float64) float64 {
	return min(max(e.baseline+sizeCorrection, minBaseline), e.repo.params.MaxBaseline)
}

func (e *entry) subjectMissingFrom(other *entry) float64 {
	var share float64
	for _, w := range e.subject {
		if !other.listing.has(w.term) && !other.body.has(w.term) && !other.listing.hasVerbLike(w.term) {
			share += float64(w.weight)
		}
	}
	return share
}

// mentions reports whether e's body contains other's name. Only names with a hyphen are recognized.
func (e *entry) mentions(other *entry) bool {
	_, found := slices.BinarySearch(e.compounds, other.wholeName)
	return found && e.wholeName != other.wholeName
}

// defersTo reports whether e's listing names other where it says what e is not for.
func (e *entry) defersTo(other *entry) bool {
	return e.disclaimed != "" && e.wholeName != other.wholeName && indexWord(e.disclaimed, baseName(other.item)) >= 0
}
