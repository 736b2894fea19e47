package overlap

// The program in cmd/fit fits all the values of this file to labelled examples.

// Parameters holds the weights and thresholds that score a pair of items.
// An item's baseline is its mean cosine with its nearest neighbours, which an unrelated item may reach by style alone.
type Parameters struct {
	// ConflictMargin is how far the cosine of two items must exceed their usual similarity to other items (their baseline)
	// for the pair to be a conflict.
	ConflictMargin float64
	// MaxBaseline caps the similarity that is attributed to chance. Without the cap, many truly competing items would raise
	// that level and hide each other.
	MaxBaseline float64
	// KindFactor scales the cosine of a pair whose kinds differ, or where one body names the other item.
	KindFactor float64
	// BaselineGrowth is how much the similarity that is attributed to chance grows with the logarithm of a repository's size.
	BaselineGrowth float64
	// NameWeight is the weight of a word in an item's name, relative to a weight of 1 for the first word of the description.
	NameWeight float64
	// HalfWeightPosition is the word position in a description at which a word's weight has fallen to half. Early words
	// weigh more, since the main purpose is stated first.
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
	// MaxBodyWeight caps the total weight of a draft's body, relative to a weight of 1 for the draft's name and description together.
	MaxBodyWeight float64
	// TopWordDiscount is the fraction by which the most important shared word is discounted, so that one word alone cannot
	// make two items similar.
	TopWordDiscount float64
	// BaselineShare is the fraction of the next best matches' mean similarity that is subtracted from a match's similarity,
	// to correct for chance.
	BaselineShare float64
	// ExtendFrom is the least similarity at which the advice is to extend an existing item.
	ExtendFrom float64
	// ReuseFrom is the least similarity at which the advice is to reuse an existing item.
	ReuseFrom float64

	// KeywordWeight is the weight of the similarity of words, where an embedding model is in use.
	KeywordWeight float64
	// EmbeddingWeight is the weight of the similarity of embeddings.
	EmbeddingWeight float64
	// NeutralSimilarity is the embedding similarity that neither raises nor lowers an item's score. A lower similarity lowers the score.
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
	// HalfWeightPosition is the word position in a user's request at which a word's weight has fallen to half.
	HalfWeightPosition float64
	// LengthExponent is the power of a request's word count that scales its score, so that long requests do not score lower.
	LengthExponent float64
	// SingleWordFactor scales the score where only one word is shared, unless that word is the subject in the item's name.
	SingleWordFactor float64
	// MinScore is the lowest score that counts as a real match. A lower score is attributed to chance.
	MinScore float64

	// KeywordWeight is the weight of the score for words, where an embedding model is in use.
	KeywordWeight float64
	// EmbeddingWeight is the weight of the similarity of embeddings.
	EmbeddingWeight float64
	// NeutralSimilarity is the embedding similarity that neither raises nor lowers an item's score. A lower similarity lowers the score.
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

// ShortlistParameters holds the weights that rank the pairs of items to be reviewed by a language model. Each weighted
// similarity is added to a pair's overlap score.
type ShortlistParameters struct {
	// AllWordsWeight is the weight of the cosine of all the words of the two items.
	AllWordsWeight float64
	// ListingEmbeddingWeight is the weight of the cosine between the embeddings of the two items' descriptions.
	ListingEmbeddingWeight float64
	// BodyEmbeddingWeight is the weight of the cosine between the embeddings of the two items' bodies.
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
