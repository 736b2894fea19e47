package main

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// tunableParameters holds every value that is fitted.
type tunableParameters struct {
	index.Parameters
	Overlap overlap.Parameters
}

func defaultParameters() tunableParameters {
	return tunableParameters{index.DefaultParameters(), overlap.DefaultParameters()}
}

// tunableFeature is one feature that can be measured and tuned.
type tunableFeature struct {
	name string
	// hasLabels reports whether a pool has labels for this feature.
	hasLabels func(*labelledPool) bool
	// measure runs the feature on every labelled example in a pool, and returns the metrics.
	measure func(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error)
	// tasks are tuned in order, since the thresholds of a search depend on its ranking.
	tasks []tuningTask
}

// poolsWithLabels returns the pools that have labels for the subject.
func (s tunableFeature) poolsWithLabels(pools []*labelledPool) []*labelledPool {
	return slices.DeleteFunc(slices.Clone(pools), func(p *labelledPool) bool { return !s.hasLabels(p) })
}

// tuningTask is a group of parameters that are tuned together to maximize one score.
type tuningTask struct {
	name       string
	goal       func(metricsByName) float64
	parameters []tunableParameter
}

// tunableParameter is one field of the parameters, with the values to try for it.
type tunableParameter struct {
	name       string
	value      *float64
	candidates []float64
}

// listTunableFeatures lists every feature that can be tuned, with pointers to the fields of p. If withModel is set, only the parameters for
// embeddings are tuned.
func listTunableFeatures(p *tunableParameters, withModel bool) []tunableFeature {
	either := func(forKeywords, forEmbeddings []tuningTask) []tuningTask {
		if withModel {
			return forEmbeddings
		}
		return forKeywords
	}
	return []tunableFeature{
		{"search", hasLabelledQueries, measureSearch, either([]tuningTask{
			{"search ranking", scoreSearchRanking, []tunableParameter{
				{"K1", &p.Search.K1, []float64{1.2, 2, 3, 4, 6}},
				{"NameBoost", &p.Search.NameBoost, []float64{4, 8, 16, 32}},
				{"DescriptionBoost", &p.Search.DescriptionBoost, []float64{1, 2, 4, 8}},
				{"ListingB", &p.Search.ListingB, []float64{0, 0.5, 0.9}},
				{"BodyB", &p.Search.BodyB, []float64{0.5, 0.75, 0.9, 1}},
				{"BigramWeight", &p.Search.BigramWeight, []float64{0, 0.15, 0.3, 0.6}},
				{"SynonymWeight", &p.Search.SynonymWeight, []float64{0.001, 0.3, 0.6, 0.9}},
				{"FillerWeight", &p.Search.FillerWeight, []float64{0.1, 0.4, 1}},
				{"CJKPairWeight", &p.Search.CJKPairWeight, []float64{0.2, 0.4, 1}},
				{"CJKCharacterWeight", &p.Search.CJKCharacterWeight, []float64{0.001, 0.25, 0.5}},
			}},
			{"strong hits", scoreStrongHitMetrics, []tunableParameter{
				{"SpecificityEvidence", &p.Search.SpecificityEvidence, []float64{0.05, 0.1, 0.15, 0.2}},
				{"UndescribedPenalty", &p.Search.UndescribedPenalty, []float64{1, 1.5, 2, 2.5, 3}},
				{"StrongEvidence", &p.Search.StrongEvidence, []float64{0.36, 0.4, 0.44, 0.48, 0.52}},
			}},
			{"plausible hits", scorePlausibleHitMetrics, []tunableParameter{
				{"PlausibleEvidence", &p.Search.PlausibleEvidence, []float64{0, 0.05, 0.1, 0.125, 0.15, 0.2, 0.25}},
			}},
		}, []tuningTask{
			{"search ranking", scoreSearchRanking, []tunableParameter{
				{"LiftWeight", &p.Search.LiftWeight, []float64{0, 2, 4, 6, 8, 12}},
				{"FullMatchDiscount", &p.Search.FullMatchDiscount, []float64{0, 0.3, 0.5, 0.7, 0.9}},
				{"AllWordsBonus", &p.Search.AllWordsBonus, []float64{0, 0.25, 0.5}},
			}},
			{"strong hits", scoreHitConfidenceMetrics, []tunableParameter{
				{"LiftEvidence", &p.Search.LiftEvidence, []float64{0, 0.5, 0.75, 1, 1.25, 1.5}},
				{"NeutralLift", &p.Search.NeutralLift, []float64{0.1, 0.12, 0.14, 0.16, 0.2, 0.25}},
				{"StrongLift", &p.Search.StrongLift, []float64{0.35, 0.4, 0.45, 0.5, 0.575}},
			}},
			{"plausible hits", scorePlausibleHitMetrics, []tunableParameter{
				{"PlausibleEvidenceWithModel", &p.Search.PlausibleEvidenceWithModel, []float64{-0.1, 0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3}},
			}},
		})},
		{"overlap", hasLabelledPairs, measureOverlap, []tuningTask{
			{"overlap", scoreOverlapMetrics, []tunableParameter{
				{"ConflictMargin", &p.Overlap.ConflictMargin, []float64{0.18, 0.2, 0.22, 0.24, 0.26}},
				{"MaxBaseline", &p.Overlap.MaxBaseline, []float64{0.35, 0.4, 0.5, 1}},
				{"KindFactor", &p.Overlap.KindFactor, []float64{1, 1.15, 1.3}},
				{"BaselineGrowth", &p.Overlap.BaselineGrowth, []float64{0, 0.08}},
				{"NameWeight", &p.Overlap.NameWeight, []float64{0.75, 1.25, 2}},
				{"HalfWeightPosition", &p.Overlap.HalfWeightPosition, []float64{8, 15, 1000}},
			}},
		}},
		{"drafts", hasLabelledDrafts, measureDrafts, either([]tuningTask{
			{"drafts", scoreDraftMetrics, []tunableParameter{
				{"MaxBodyWeight", &p.Drafts.MaxBodyWeight, []float64{0, 1, 2, 100}},
				{"TopWordDiscount", &p.Drafts.TopWordDiscount, []float64{0, 0.25, 0.5, 0.75}},
				{"BaselineShare", &p.Drafts.BaselineShare, []float64{0, 0.25, 0.5, 0.75}},
				{"ExtendFrom", &p.Drafts.ExtendFrom, []float64{0.07, 0.08, 0.09, 0.1, 0.11, 0.12, 0.13, 0.14, 0.15, 0.17, 0.19}},
				{"ReuseFrom", &p.Drafts.ReuseFrom, []float64{0.18, 0.2, 0.22, 0.24, 0.27, 0.3, 0.34}},
			}},
		}, []tuningTask{
			{"drafts", scoreDraftMetrics, []tunableParameter{
				{"KeywordWeight", &p.Drafts.KeywordWeight, []float64{0.4, 0.5, 0.6, 0.7, 0.8, 1}},
				{"EmbeddingWeight", &p.Drafts.EmbeddingWeight, []float64{0.15, 0.2, 0.3, 0.4, 0.5}},
				{"NeutralSimilarity", &p.Drafts.NeutralSimilarity, []float64{0.05, 0.1, 0.15, 0.2, 0.25, 0.3}},
				{"BodyShare", &p.Drafts.BodyShare, []float64{0, 0.25, 0.5}},
			}},
		})},
		{"responds", hasLabelledRequests, measureResponderRanking, either([]tuningTask{
			{"responds", scoreResponderMetrics, []tunableParameter{
				{"HalfWeightPosition", &p.Requests.HalfWeightPosition, []float64{4, 8, 15, 1000}},
				{"LengthExponent", &p.Requests.LengthExponent, []float64{0, 0.3, 0.5}},
				{"SingleWordFactor", &p.Requests.SingleWordFactor, []float64{0.4, 0.6, 0.8, 1}},
				{"MinScore", &p.Requests.MinScore, []float64{0.15, 0.2, 0.25, 0.3, 0.35, 0.4}},
			}},
		}, []tuningTask{
			{"responds", scoreResponderMetrics, []tunableParameter{
				{"KeywordWeight", &p.Requests.KeywordWeight, []float64{0.3, 0.4, 0.5, 0.7, 1}},
				{"EmbeddingWeight", &p.Requests.EmbeddingWeight, []float64{0.75, 1, 1.5, 2, 2.5}},
				{"NeutralSimilarity", &p.Requests.NeutralSimilarity, []float64{0, 0.05, 0.1, 0.15, 0.2}},
			}},
		})},
		{"shortlist", hasLabelledPairs, measureShortlist, either([]tuningTask{
			{"shortlist", scoreShortlistMetrics, []tunableParameter{
				{"AllWordsWeight", &p.Shortlist.AllWordsWeight, []float64{0, 0.5, 1, 2}},
			}},
		}, []tuningTask{
			{"shortlist", scoreShortlistMetrics, []tunableParameter{
				{"ListingEmbeddingWeight", &p.Shortlist.ListingEmbeddingWeight, []float64{0.5, 1, 1.5, 2, 3}},
				{"BodyEmbeddingWeight", &p.Shortlist.BodyEmbeddingWeight, []float64{0, 0.5, 1, 1.5}},
			}},
		})},
	}
}
