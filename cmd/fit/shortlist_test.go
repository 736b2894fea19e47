package fit

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/internal/judge"
)

func TestFitShortlist(t *testing.T) {
	k := task{"shortlist", measureShortlist, func(f figures) float64 { return f.mean("sent") + f.mean("in the first half")/4 }}
	if *modelDir != "" {
		k.group = "shortlistMeaning"
	}
	k.run(t, readPools(t, *poolDir, hasPairs), readPools(t, heldOutDir, hasPairs))
}

func measureShortlist(p *pool, showMisses bool) figures {
	pending, err := judge.Pending(p.snapshot)
	if err != nil {
		panic(err)
	}
	ranks := map[[2]int]int{}
	for i, inquiry := range pending {
		ranks[p.placesOf(inquiry.A.ID, inquiry.B.ID)] = i + 1
	}
	f := figures{"pairs an item": {float64(len(pending)), float64(len(p.Files))}}
	for places, label := range p.labels() {
		if label == "conflict" {
			f.count("sent", ranks[places] > 0)
			f.count("in the first half", ranks[places] > 0 && ranks[places] <= len(p.Files))
			if showMisses && ranks[places] == 0 {
				fmt.Println("not sent:", p.Files[places[0]].File, p.Files[places[1]].File)
			}
		}
	}
	return f
}
