package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

func scoreOverlapMetrics(f metricsByName) float64 { return f.mean("F1") }

func hasLabelledPairs(p *labelledPool) bool { return len(p.Pairs) > 0 }

// pairLabelsByPosition maps each labelled pair of files to its label. The key holds the two files' indexes in Files, the lower index first.
func (p *labelledPool) pairLabelsByPosition() map[[2]int]string {
	labels := map[[2]int]string{}
	for _, pair := range p.Pairs {
		labels[[2]int{int(pair[0].(float64)), int(pair[1].(float64))}] = pair[2].(string)
	}
	return labels
}

func (p *labelledPool) sortedFilePositions(a, b string) [2]int {
	return [2]int{min(p.placeOf[a], p.placeOf[b]), max(p.placeOf[a], p.placeOf[b])}
}

// To measure small projects, smallSize items are drawn from a pool at random, smallDraws times.
const smallSize, smallDraws = 20, 12

func measureOverlap(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error) {
	all := p.measureOverlapAmong(p.snapshot.Items, params.Overlap, showMisses)
	random := rand.New(rand.NewPCG(1, 1))
	for range smallDraws {
		items := slices.Clone(p.snapshot.Items)
		random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		all.addAllSamples(metricsByName{"F1 in small projects": p.measureOverlapAmong(items[:smallSize], params.Overlap, false)["F1"]})
	}
	return all, nil
}

func (p *labelledPool) measureOverlapAmong(items []*model.Item, params overlap.Parameters, showMisses bool) metricsByName {
	labels, levels, present := p.pairLabelsByPosition(), map[[2]int]model.Level{}, map[int]bool{}
	for _, item := range items {
		present[p.placeOf[item.ID]] = true
	}
	overlaps, _ := overlap.MarkWrappers(params.Analyze(items, p.snapshot.Contexts).Overlaps, p.snapshot.Edges, p.snapshot)
	f := metricsByName{"pairs an item": {float64(len(overlaps)), float64(len(items))}}
	for _, o := range overlaps {
		places := p.sortedFilePositions(o.A, o.B)
		levels[places] = o.Level
		if o.Level == model.Conflict && labels[places] != "disputed" {
			// Every reported conflict and every labelled conflict adds one sample, so the mean of the samples is the F1 score.
			f.addYesNoSample("F1", labels[places] == "conflict")
			f.addYesNoSample("unrelated", labels[places] == "")
		}
	}
	for places, label := range labels {
		if label == "conflict" && present[places[0]] && present[places[1]] {
			f.addYesNoSample("F1", levels[places] == model.Conflict)
			f.addYesNoSample("listed", levels[places] != "")
			if showMisses && levels[places] != model.Conflict {
				fmt.Println("missed:", p.Files[places[0]].File, p.Files[places[1]].File)
			}
		}
	}
	return f
}
