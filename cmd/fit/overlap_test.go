package fit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

var overlapTask = task{"overlap", measureOverlap, func(f figures) float64 { return f.mean("F1") }}

func hasPairs(p *pool) bool { return len(p.Pairs) > 0 }

func TestFitOverlap(t *testing.T) {
	overlapTask.run(t, readPools(t, *poolDir, hasPairs), readPools(t, heldOutDir, hasPairs))
}

// labels gives each labelled pair's grade by its places, the lower first.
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

// A small project is a draw of smallSize items from a pool.
const smallSize, smallDraws = 20, 12

func measureOverlap(p *pool, showMisses bool) figures {
	all := p.overlapAmong(p.snapshot.Items, showMisses)
	dice := rand.New(rand.NewPCG(1, 1))
	for range smallDraws {
		items := slices.Clone(p.snapshot.Items)
		dice.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		all.include(figures{"F1 in small projects": p.overlapAmong(items[:smallSize], false)["F1"]})
	}
	return all
}

func (p *pool) overlapAmong(items []*model.Item, showMisses bool) figures {
	labels, levels, present := p.labels(), map[[2]int]model.Level{}, map[int]bool{}
	for _, item := range items {
		present[p.placeOf[item.ID]] = true
	}
	overlaps, _ := overlap.MarkWrappers(overlap.Analyze(items, p.snapshot.Contexts, nil).Overlaps, p.snapshot.Edges, p.snapshot)
	f := figures{"pairs an item": {float64(len(overlaps)), float64(len(items))}}
	for _, o := range overlaps {
		places := p.placesOf(o.A, o.B)
		if levels[places] = o.Level; o.Level == model.Conflict && labels[places] != "disputed" {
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
