package main

import (
	"fmt"

	"github.com/skillatlas/skillatlas/internal/judge"
)

func shortlistGoal(f metrics) float64 { return f.mean("sent") + f.mean("in the first half")/4 }

func measureShortlist(p *pool, params parameters, showMisses bool) (metrics, error) {
	pending, err := judge.Pending(p.snapshot.WithParameters(params.Parameters))
	if err != nil {
		return nil, err
	}
	ranks := map[[2]int]int{}
	for i, inquiry := range pending {
		ranks[p.placesOf(inquiry.A.ID, inquiry.B.ID)] = i + 1
	}
	f := metrics{"pairs an item": {float64(len(pending)), float64(len(p.Files))}}
	for places, label := range p.labels() {
		if label == "conflict" {
			f.count("sent", ranks[places] > 0)
			f.count("in the first half", ranks[places] > 0 && ranks[places] <= len(p.Files))
			if showMisses && ranks[places] == 0 {
				fmt.Println("not sent:", p.Files[places[0]].File, p.Files[places[1]].File)
			}
		}
	}
	return f, nil
}
