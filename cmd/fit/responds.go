package main

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/internal/rivals"
)

func hasRequests(p *pool) bool { return len(p.Requests) > 0 }

func respondsGoal(f metrics) float64 { return f.mean("reached") + 0.3*f.mean("nobody") }

func measureResponds(p *pool, params parameters, showMisses bool) (metrics, error) {
	s := p.snapshot.WithParameters(params.Parameters)
	f := metrics{}
	for _, r := range p.Requests {
		answer, err := rivals.Respond(s, r.Request, "")
		if err != nil {
			return nil, err
		}
		metric, right, first := "nobody", len(answer.Candidates) == 0, "nobody"
		if len(r.Wants) > 0 {
			metric, right = "reached", !right && slices.Contains(r.Wants, p.placeOf[answer.Candidates[0].ID])
		}
		f.count(metric, right)
		if !right && showMisses {
			if len(answer.Candidates) > 0 {
				first = answer.Candidates[0].Name
			}
			fmt.Printf("%s: %q wants %v, and gets %s\n", p.name, r.Request, r.Wants, first)
		}
	}
	return f, nil
}
