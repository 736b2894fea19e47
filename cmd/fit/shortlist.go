package main

import (
	"fmt"

	"github.com/skillatlas/skillatlas/internal/judge"
)

func scoreShortlistMetrics(f metricsByName) float64 {
	return f.mean("sent") + f.mean("in the first half")/4
}

func measureShortlist(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error) {
	pending, err := judge.Pending(p.snapshot.WithParameters(params.Parameters))
	if err != nil {
		return nil, err
	}
	ranks := map[[2]int]int{}
	for i, inquiry := range pending {
		ranks[p.sortedFilePositions(inquiry.A.ID, inquiry.B.ID)] = i + 1
	}
	f := metricsByName{"pairs an item": {float64(len(pending)), float64(len(p.Files))}}
	for places, label := range p.pairLabelsByPosition() {
		if label == "conflict" {
			f.addYesNoSample("sent", ranks[places] > 0)
			f.addYesNoSample("in the first half", ranks[places] > 0 && ranks[places] <= len(p.Files))
			if showMisses && ranks[places] == 0 {
				fmt.Println("not sent:", p.Files[places[0]].File, p.Files[places[1]].File)
			}
		}
	}
	return f, nil
}
