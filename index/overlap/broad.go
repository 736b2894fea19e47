package overlap

import "github.com/skillatlas/skillatlas/index/model"

// broadFrom is the least number of competing items at which an item's description can count as too broad.
const broadFrom = 5

// Broad finds the items whose descriptions are too broad, and returns the number of competing items for each, by item
// id. Such an item competes with many items in its repository, and with at least twice as many as those items do on
// average.
func (a *Analysis) Broad(overlaps []model.Overlap) map[string]int {
	a.prepare()
	rivals := map[*weightedItem]map[int]*weightedItem{}
	add := func(e, rival *weightedItem) {
		if rivals[e] == nil {
			rivals[e] = map[int]*weightedItem{}
		}
		if rivals[e][a.family[rival]] == nil {
			rivals[e][a.family[rival]] = rival
		}
	}
	for _, o := range overlaps {
		if o.Scope != model.Across && o.Relation == "" && (o.Judged == nil || o.Judged.Verdict != model.RuledDistinct) {
			add(a.byID[o.A], a.byID[o.B])
			add(a.byID[o.B], a.byID[o.A])
		}
	}
	broad := map[string]int{}
	for e, own := range rivals {
		theirs := 0
		for _, rival := range own {
			theirs += len(rivals[rival])
		}
		if count := len(own); count >= broadFrom && count*count >= 2*theirs {
			broad[e.item.ID] = count
		}
	}
	return broad
}
