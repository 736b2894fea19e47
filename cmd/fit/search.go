package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

func hasQueries(p *pool) bool { return len(p.Queries) > 0 }

func measureSearch(p *pool, params parameters, showMisses bool) (metrics, error) {
	s := p.snapshot.WithParameters(params.Parameters)
	all := metrics{}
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
			all.count("absent, none strong", !results.Strong)
			all.count("absent, nothing close", !results.Plausible)
			continue
		}
		reciprocal := 0.0
		if at >= 0 {
			reciprocal = 1 / float64(at+1)
		}
		all.add("MRR", reciprocal)
		all.add("MRR "+q.Type, reciprocal)
		all.count("top five", at >= 0 && at < 5)
		all.count("right hit strong", at >= 0 && hits[at].Strong)
		if at >= 0 && at < 3 {
			all.count("right hit not denied", results.Plausible)
		}
	}
	return all, nil
}

func rankingGoal(f metrics) float64 { return f.mean("MRR") }

// strongGoal penalizes a strong hit for something that does not exist twice as much as a right hit that is only plausible.
func strongGoal(f metrics) float64 {
	return f.mean("right hit strong") + 2*f.mean("absent, none strong")
}

// plausibleGoal penalizes saying "nothing is close" when the right hit is listed far more than calling a wrong hit plausible.
func plausibleGoal(f metrics) float64 {
	return f.mean("absent, nothing close") + 20*f.mean("right hit not denied")
}

// verdictGoal is for the parameters that affect both which hits are strong and which are plausible.
func verdictGoal(f metrics) float64 { return strongGoal(f) + plausibleGoal(f) }
