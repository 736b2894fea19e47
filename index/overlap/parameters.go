package overlap

// The program in cmd/fit fits all the values of this file to labelled examples.

// Parameters holds the weights and thresholds that score a pair of items.
// An item's baseline is its mean cosine with its nearest neighbours, which an unrelated item may reach by style alone.
type Parameters struct {
	// ConflictMargin is how far the cosine of a conflicting pair exceeds the baseline of its two items.
	ConflictMargin float64
	// MaxBaseline caps the baseline, so that many true rivals do not hide each other by raising it.
	MaxBaseline float64
	// KindFactor scales the cosine of a pair whose kinds differ, or where one body names the other item.
	KindFactor float64
	// BaselineGrowth is how much the baseline grows with the logarithm of a repository's size.
	BaselineGrowth float64
	// NameWeight is the weight of a word in the name, where the first word of the listing weighs 1.
	NameWeight float64
	// HalfWeightPosition is the position in a listing at which a word weighs half, since the main job is stated first.
	HalfWeightPosition float64
}

// DefaultParameters returns the fitted values.
func DefaultParameters() Parameters {
	return Parameters{
		ConflictMargin:     0.22,
		MaxBaseline:        0.4,
		KindFactor:         1.15,
		BaselineGrowth:     0.08,
		NameWeight:         1.25,
		HalfWeightPosition: 15,
	}
}

// DraftParameters holds the weights and thresholds that compare a draft with the existing items.
type DraftParameters struct {
	// MaxBodyWeight is the most that a draft's body weighs, where its name and description together weigh 1.
	MaxBodyWeight float64
	// TopWordDiscount is the share that is taken off the contribution of the heaviest shared word.
	TopWordDiscount float64
	// BaselineShare is the share of the runners-up's mean similarity that is subtracted as chance.
	BaselineShare float64
	// ExtendFrom is the least similarity at which the advice is to extend an existing item.
	ExtendFrom float64
	// ReuseFrom is the least similarity at which the advice is to reuse an existing item.
	ReuseFrom float64

	// KeywordWeight is the weight of the similarity of words, where an embedding model is in use.
	KeywordWeight float64
	// EmbeddingWeight is the weight of the similarity of embeddings.
	EmbeddingWeight float64
	// NeutralSimilarity is the similarity of embeddings below which they count against an item.
	NeutralSimilarity float64
	// BodyShare is the share that the draft's body has in the similarity of embeddings.
	BodyShare float64
}

// DefaultDraftParameters returns the fitted values.
func DefaultDraftParameters() DraftParameters {
	return DraftParameters{
		MaxBodyWeight:     1,
		TopWordDiscount:   0.5,
		BaselineShare:     0.5,
		ExtendFrom:        0.1,
		ReuseFrom:         0.2,
		KeywordWeight:     0.8,
		EmbeddingWeight:   0.3,
		NeutralSimilarity: 0.2,
		BodyShare:         0.5,
	}
}

// RequestParameters holds the weights and thresholds that estimate which items respond to a user's request.
type RequestParameters struct {
	// HalfWeightPosition is the position in a request at which a word weighs half.
	HalfWeightPosition float64
	// LengthExponent is the power of a request's word count that scales its score, so that long requests do not score lower.
	LengthExponent float64
	// SingleWordFactor scales the score where only one word is shared, unless that word is the subject in the item's name.
	SingleWordFactor float64
	// MinScore is the score below which a match is taken for chance.
	MinScore float64

	// KeywordWeight is the weight of the score for words, where an embedding model is in use.
	KeywordWeight float64
	// EmbeddingWeight is the weight of the similarity of embeddings.
	EmbeddingWeight float64
	// NeutralSimilarity is the similarity of embeddings below which they count against an item.
	NeutralSimilarity float64
}

// DefaultRequestParameters returns the fitted values.
func DefaultRequestParameters() RequestParameters {
	return RequestParameters{
		HalfWeightPosition: 15,
		LengthExponent:     0.5,
		SingleWordFactor:   0.6,
		MinScore:           0.3,
		KeywordWeight:      1,
		EmbeddingWeight:    1.5,
		NeutralSimilarity:  0.1,
	}
}

// ShortlistParameters holds the weights that order the pairs which are sent to a judge. Each is added to a pair's score.
type ShortlistParameters struct {
	// AllWordsWeight is the weight of the cosine of all the words of the two items.
	AllWordsWeight float64
	// ListingEmbeddingWeight is the weight of the cosine of the embeddings of their listings.
	ListingEmbeddingWeight float64
	// BodyEmbeddingWeight is the weight of the cosine of the embeddings of their bodies.
	BodyEmbeddingWeight float64
}

// DefaultShortlistParameters returns the fitted values.
func DefaultShortlistParameters() ShortlistParameters {
	return ShortlistParameters{
		AllWordsWeight:         1,
		ListingEmbeddingWeight: 1,
		BodyEmbeddingWeight:    0.5,
	}
}
