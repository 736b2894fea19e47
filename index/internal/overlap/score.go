package overlap

import (
	"math"

	"github.com/skillatlas/skillatlas/index/model"
)

// The scores from which a pair is a conflict, or near.
const (
	ConflictFrom = 0.5
	NearFrom     = 0.25
)

var (
	// A pair is a conflict when its similarity exceeds by this margin the usual
	// similarity of its two items to their neighbours.
	conflictMargin = 0.2
	// The usual similarity is held between these bounds. A small project has too
	// few neighbours to measure it, and a crowd of true rivals must not hide itself.
	leastUsual = 0.15
	mostUsual  = 0.35
	// otherKindBoost makes up for the different words in which a role (an agent)
	// and a procedure (a skill) describe one job.
	otherKindBoost = 1.15
	siblingWeight  = 1.0
)

// score rates two entries from 0 to 1, in either order alike.
func score(a, b *entry) float64 { return scoreFrom(a.topic.dot(b.topic), a, b) }

func scoreFrom(similarity float64, a, b *entry) float64 {
	// Siblings fill one template with two subjects, so each names a subject that
	// the other never mentions.
	similarity *= max(0, 1-siblingWeight*min(a.subjectMissingFrom(b), b.subjectMissingFrom(a)))
	if a.item.Kind != b.item.Kind && a.item.Kind != "" && b.item.Kind != "" {
		similarity *= otherKindBoost
	}
	ratio := similarity / ((a.usual+b.usual)/2 + conflictMargin)
	result := math.Tanh(ratio * math.Atanh(ConflictFrom))
	if a.defersTo(b) || b.defersTo(a) {
		// The best that a pair can do stays just below a conflict.
		result = min(result, NearFrom+(result-NearFrom)*(ConflictFrom-NearFrom))
	}
	return math.Round(result*1000) / 1000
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

func (e *entry) subjectMissingFrom(other *entry) float64 {
	var share float64
	for _, w := range e.subject {
		if !other.listing.has(w.term) && !other.body.has(w.term) {
			share += float64(w.weight)
		}
	}
	return share
}

// defersTo reports whether e's listing leaves some requests to other, by name.
func (e *entry) defersTo(other *entry) bool {
	return e.disclaimed != "" && indexWord(e.disclaimed, baseName(other.item)) >= 0
}
