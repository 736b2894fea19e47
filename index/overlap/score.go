package overlap

import (
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// The scores from which any pair is a conflict, or near.
const (
	ConflictFrom = 0.5
	NearFrom     = 0.27
)

const (
	// leastUsual stands in where a project of a few items gives an item no neighbours at all.
	leastUsual = 0.15
	// acrossUsual is the least usual cosine between repositories: their own
	// neighbourhoods say too little about chance matches in so large a field.
	acrossUsual = 0.25
	// scoreSteps is what a score is rounded to.
	scoreSteps = 1000
)

// conflictSlope makes a ratio of 1 score ConflictFrom.
var conflictSlope = math.Atanh(ConflictFrom)

// score rates two entries from 0 to 1, in either order alike.
func score(a, b *entry) float64 { return scoreFrom(a.topic.dot(b.topic), a, b) }

// scoreFrom takes the similarity of the two topics.
func scoreFrom(similarity float64, a, b *entry) float64 {
	// Siblings fill one template with two subjects, so each names a subject that
	// the other never mentions.
	var missing float64
	if missing = a.subjectMissingFrom(b); missing > 0 {
		missing = min(missing, b.subjectMissingFrom(a))
	}
	kinds := kindFactor(a, b)
	rate := func(shortfallA, shortfallB float64) float64 {
		usual := (a.baseline(shortfallA) + b.baseline(shortfallB)) / 2
		if a.repo != b.repo {
			usual = max(usual, acrossUsual)
		}
		ratio := similarity * max(0, 1-missing) * kinds / (usual + a.repo.params.ConflictMargin)
		return math.Tanh(ratio * conflictSlope)
	}
	result := rate(0, 0)
	if result >= NearFrom {
		// A conflict must also hold after making up for a small repository.
		result = max(atMostNear(result), rate(a.repo.shortfall, b.repo.shortfall))
	}
	if result > NearFrom && (a.defersTo(b) || b.defersTo(a)) {
		result = atMostNear(result)
	}
	return math.Round(result*scoreSteps) / scoreSteps
}

// atMostNear squeezes the range above NearFrom to below a conflict.
func atMostNear(score float64) float64 {
	return min(score, NearFrom+(score-NearFrom)*(ConflictFrom-NearFrom))
}

// kindFactor favours pairs of two kinds, which say one job in different words.
// A body that names an item of another kind often wraps it; one that names an
// item of its own kind is more often another step of the same process.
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

// baseline is the cosine to e that an unrelated item may reach by house style alone.
func (e *entry) baseline(shortfall float64) float64 {
	return min(max(e.usual+shortfall, leastUsual), e.repo.params.MaxBaseline)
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

// mentions reports whether e's body holds other's name, if that has a hyphen.
func (e *entry) mentions(other *entry) bool {
	_, found := slices.BinarySearch(e.compounds, other.wholeName)
	return found && e.wholeName != other.wholeName
}

// defersTo reports whether e's listing leaves some requests to other, by name.
func (e *entry) defersTo(other *entry) bool {
	return e.disclaimed != "" && e.wholeName != other.wholeName && indexWord(e.disclaimed, baseName(other.item)) >= 0
}
