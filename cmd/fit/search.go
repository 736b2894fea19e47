package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

func hasLabelledQueries(p *labelledPool) bool { return len(p.Queries) > 0 }

func measureSearch(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error) {
	s := p.snapshot.WithParameters(params.Parameters)
	all := metricsByName{}
	for _, q := range p.Queries {
		results, err := s.Search(context.Background(), index.SearchQuery{Text: q.Query, Page: question.Page{Limit: 10}})
		if err != nil {
			return nil, err
		}
		hits := results.Hits[:min(len(results.Hits), 10)]
		at := slices.IndexFunc(hits, func(hit index.Hit) bool { return slices.Contains(q.Relevant, p.placeOf[hit.ID]) })
		if showMisses && (len(q.Relevant) > 0 && at != 0 || results.Strong != (len(q.Relevant) > 0) || results.Plausible != results.Strong) {
			fmt.Printf("%s: %q (%s) has rank %d, strong %v, plausible %v\n",
				p.name, q.Query, q.Type, at+1, results.Strong, results.Plausible)
		}
		if len(q.Relevant) == 0 {
			all.addYesNoSample(q.Type+", none strong", !results.Strong)
			all.addYesNoSample(q.Type+", nothing close", !results.Plausible)
			continue
		}
		reciprocal := 0.0
		if at >= 0 {
			reciprocal = 1 / float64(at+1)
		}
		all.addSample("MRR", reciprocal)
		all.addSample("MRR "+q.Type, reciprocal)
		all.addYesNoSample("top five", at >= 0 && at < 5)
		all.addYesNoSample("right hit strong", at >= 0 && hits[at].Strong)
		all.addYesNoSample("right hit strong, "+q.Type, at >= 0 && hits[at].Strong)
		if at >= 0 && at < 3 {
			all.addYesNoSample("right hit not denied", results.Plausible)
		}
	}
	return all, nil
}

func scoreSearchRanking(f metricsByName) float64 { return f.mean("MRR") }

// scoreStrongHitMetrics scores how well search labels hits as "strong". A strong hit for a query that has no correct answer costs twice as
// much as a correct hit that is labelled only "plausible".
func scoreStrongHitMetrics(f metricsByName) float64 {
	return f.mean("right hit strong") + f.mean("absent, none strong") + f.mean("near miss, none strong")
}

// scorePlausibleHitMetrics scores how well search labels hits as "plausible". Reporting "nothing is close" although the correct hit is
// listed costs far more than labelling a wrong hit plausible.
func scorePlausibleHitMetrics(f metricsByName) float64 {
	return f.mean("absent, nothing close") + 20*f.mean("right hit not denied")
}

// scoreHitConfidenceMetrics is the score for tuning the parameters that affect both the "strong" and the "plausible" label of search hits.
func scoreHitConfidenceMetrics(f metricsByName) float64 {
	return scoreStrongHitMetrics(f) + scorePlausibleHitMetrics(f)
}
