package search

// Parameters holds the weights and thresholds of the ranking. The program in cmd/fit fits them to labelled queries.
//
// Evidence is a measure of how surely an item is the one sought; see hitThresholds.matchConfidence. Lift is how far an item's
// cosine with the query lies above the mean of all items, and it exists only where an embedding model is in use.
type Parameters struct {
	// K1 is BM25's k1: the weighted term frequency that earns half of a term's IDF.
	K1 float64
	// NameBoost is the weight of a word in a name, where a word in the body weighs 1.
	NameBoost float64
	// DescriptionBoost is the weight of a word in a description, where a word in the body weighs 1.
	DescriptionBoost float64
	// ListingB is BM25's b, the strength of length normalization, for names and descriptions.
	ListingB float64
	// BodyB is BM25's b for bodies and supporting files.
	BodyB float64
	// BigramWeight is the weight of two consecutive query words that are also consecutive in an item.
	BigramWeight float64
	// SynonymWeight is the weight of a synonym, where the word as typed weighs 1.
	SynonymWeight float64
	// FillerWeight is the weight of a query word that names no subject, such as "want" or "someone".
	FillerWeight float64
	// CJKPairWeight is the weight of two consecutive Chinese, Japanese or Korean characters.
	CJKPairWeight float64
	// CJKCharacterWeight is the weight of a single such character.
	CJKCharacterWeight float64

	// SpecificityEvidence is how much the confidence in a hit (its evidence) rises with the logarithm of the query's total IDF.
	SpecificityEvidence float64
	// UndescribedPenalty is how much the confidence in a hit (its evidence) falls for the query words that the item's name
	// and description lack.
	UndescribedPenalty float64
	// StrongEvidence is the least confidence (evidence) at which a hit counts as what the user is looking for.
	StrongEvidence float64
	// PlausibleEvidence is the least confidence (evidence) at which a hit may be what the user is looking for, when no
	// embedding model is in use.
	PlausibleEvidence float64

	// LiftWeight converts an item's embedding similarity above the mean (its lift) into score, as a multiple of the best keyword score.
	LiftWeight float64
	// FullMatchDiscount is the share of LiftWeight that is dropped when the best keyword match has every query word.
	FullMatchDiscount float64
	// AllWordsBonus is the score that an item gains for having every query word, as a multiple of the best keyword score.
	AllWordsBonus float64
	// LiftEvidence converts an item's embedding similarity above the mean (its lift) into confidence in the hit (evidence).
	LiftEvidence float64
	// NeutralLift is the embedding similarity above the mean at which the confidence in a hit neither rises nor falls.
	NeutralLift float64
	// StrongLift is the embedding similarity above the mean that makes an item a strong hit even if it has none of the query's words.
	StrongLift float64
	// PlausibleEvidenceWithModel is the least confidence (evidence) at which a hit may be what the user is looking for,
	// when an embedding model is in use.
	PlausibleEvidenceWithModel float64
}

// DefaultParameters returns the fitted values.
func DefaultParameters() Parameters {
	return Parameters{
		K1:                         4,
		NameBoost:                  16,
		DescriptionBoost:           4,
		ListingB:                   0.5,
		BodyB:                      0.9,
		BigramWeight:               0.3,
		SynonymWeight:              0.6,
		FillerWeight:               0.4,
		CJKPairWeight:              0.4,
		CJKCharacterWeight:         0.25,
		SpecificityEvidence:        0.15,
		UndescribedPenalty:         2,
		StrongEvidence:             0.445,
		PlausibleEvidence:          0.125,
		LiftWeight:                 6,
		FullMatchDiscount:          0.5,
		AllWordsBonus:              0.25,
		LiftEvidence:               0.75,
		NeutralLift:                0.14,
		StrongLift:                 0.35,
		PlausibleEvidenceWithModel: 0.15,
	}
}
