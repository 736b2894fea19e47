package main

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/internal/triggers"
)

func hasLabelledRequests(p *labelledPool) bool { return len(p.Requests) > 0 }

func scoreResponderMetrics(f metricsByName) float64 { return f.mean("reached") + 0.3*f.mean("nobody") }

func measureResponderRanking(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error) {
	s := p.snapshot.WithParameters(params.Parameters)
	f := metricsByName{}
	for _, r := range p.Requests {
		answer, err := triggers.Respond(s, r.Request, "")
		if err != nil {
			return nil, err
		}
		metric, right, first := "nobody", len(answer.Candidates) == 0, "nobody"
		if len(r.Wants) > 0 {
			metric, right = "reached", !right && slices.Contains(r.Wants, p.placeOf[answer.Candidates[0].ID])
		}
		f.addYesNoSample(metric, right)
		if !right && showMisses {
			if len(answer.Candidates) > 0 {
				first = answer.Candidates[0].Name
			}
			fmt.Printf("%s: %q wants %v, and gets %s\n", p.name, r.Request, r.Wants, first)
		}
	}
	return f, nil
}
