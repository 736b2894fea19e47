package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

func overlapGoal(f metrics) float64 { return f.mean("F1") }

func hasPairs(p *pool) bool { return len(p.Pairs) > 0 }

// labels returns the label of each pair by the positions of its two files, the lower first.
func (p *pool) labels() map[[2]int]string {
	labels := map[[2]int]string{}
	for _, pair := range p.Pairs {
		labels[[2]int{int(pair[0].(float64)), int(pair[1].(float64))}] = pair[2].(string)
	}
	return labels
}

func (p *pool) placesOf(a, b string) [2]int {
	return [2]int{min(p.placeOf[a], p.placeOf[b]), max(p.placeOf[a], p.placeOf[b])}
}

// To measure small projects, smallSize items are drawn from a pool at random, smallDraws times.
const smallSize, smallDraws = 20, 12

func measureOverlap(p *pool, params parameters, showMisses bool) (metrics, error) {
	all := p.overlapAmong(p.snapshot.Items, params.Overlap, showMisses)
	random := rand.New(rand.NewPCG(1, 1))
	for range smallDraws {
		items := slices.Clone(p.snapshot.Items)
		random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		all.include(metrics{"F1 in small projects": p.overlapAmong(items[:smallSize], params.Overlap, false)["F1"]})
	}
	return all, nil
}

func (p *pool) overlapAmong(items []*model.Item, params overlap.Parameters, showMisses bool) metrics {
	labels, levels, present := p.labels(), map[[2]int]model.Level{}, map[int]bool{}
	for _, item := range items {
		present[p.placeOf[item.ID]] = true
	}
	overlaps, _ := overlap.MarkWrappers(params.Analyze(items, p.snapshot.Contexts).Overlaps, p.snapshot.Edges, p.snapshot)
	f := metrics{"pairs an item": {float64(len(overlaps)), float64(len(items))}}
	for _, o := range overlaps {
		places := p.placesOf(o.A, o.B)
		levels[places] = o.Level
		if o.Level == model.Conflict && labels[places] != "disputed" {
			// F1 is the share of right ones among the reported and the labelled conflicts together.
			f.count("F1", labels[places] == "conflict")
			f.count("unrelated", labels[places] == "")
		}
	}
	for places, label := range labels {
		if label == "conflict" && present[places[0]] && present[places[1]] {
			f.count("F1", levels[places] == model.Conflict)
			f.count("listed", levels[places] != "")
			if showMisses && levels[places] != model.Conflict {
				fmt.Println("missed:", p.Files[places[0]].File, p.Files[places[1]].File)
			}
		}
	}
	return f
}
