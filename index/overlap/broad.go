package overlap

import "github.com/skillatlas/skillatlas/index/model"

// broadFrom is the least number of rivals at which a description can count as too broad.
const broadFrom = 5

// Broad returns, by item id, the number of rivals of each item whose description is too broad. Such an item has many rivals in its
// repository, and at least twice as many as those rivals have on average. Where all have equally many, none is reported.
func (a *Analysis) Broad(overlaps []model.Overlap) map[string]int {
	a.prepare()
	rivals := map[*entry]map[int]*entry{}
	add := func(e, rival *entry) {
		if rivals[e] == nil {
			rivals[e] = map[int]*entry{}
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
