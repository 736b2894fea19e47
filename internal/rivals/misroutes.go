package rivals

import (
	"cmp"
	"iter"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Misroute is a tested request that a language model routed to another item than its test expects.
type Misroute struct {
	Request string `json:"request"`
	// Repo, Path and Line say where the test is written.
	Repo string `json:"repo"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Expected and Got are item ids.
	Expected string `json:"expected"`
	Got      string `json:"got"`
}

// MisroutedPair is two items between which requests went astray. It is a conflict, whatever its score or verdict.
type MisroutedPair struct {
	model.Overlap
	Misroutes []Misroute
}

// Misrouted lists the pairs between which routed requests went astray, the pair with most requests first. A stale route or an
// estimate is no evidence, and a dismissed pair stays dismissed. Callers must not change the list.
func Misrouted(s *index.Snapshot) []*MisroutedPair {
	type key struct{}
	return index.Derived(s, key{}, func() (all []*MisroutedPair) {
		pairs := map[[2]string]*MisroutedPair{}
		for _, result := range triggers.Results(s) {
			if result.Basis != triggers.Routed || result.Passed || result.Got == nil || len(result.Expected) == 0 {
				continue
			}
			expected, got, test := result.Expected[0], result.Got, result.Test
			key := model.PairKey(expected.ID, got.ID)
			if expected == got {
				continue
			} else if pairs[key] == nil {
				pair := &MisroutedPair{}
				pair.Overlap, _ = findOrScoreOverlap(s, expected, got)
				pair.Level, pair.Scope, pair.Relation, pair.Front = model.Conflict, model.SameContext, "", ""
				pairs[key], all = pair, append(all, pair)
			}
			pairs[key].Misroutes = append(pairs[key].Misroutes, Misroute{test.Request, test.Repo, test.Path, test.Line, expected.ID, got.ID})
		}
		all = slices.DeleteFunc(all, func(pair *MisroutedPair) bool { return pair.Dismissed != "" })
		slices.SortStableFunc(all, func(a, b *MisroutedPair) int { return cmp.Compare(len(b.Misroutes), len(a.Misroutes)) })
		return all
	})
}

// MisroutesBetween lists the routed requests that went astray between two items, in either direction.
func MisroutesBetween(s *index.Snapshot, a, b string) []Misroute {
	if pair := misroutedByKey(s)[model.PairKey(a, b)]; pair != nil {
		return pair.Misroutes
	}
	return nil
}

func misroutedByKey(s *index.Snapshot) map[[2]string]*MisroutedPair {
	type key struct{}
	return index.Derived(s, key{}, func() map[[2]string]*MisroutedPair {
		pairs := map[[2]string]*MisroutedPair{}
		for _, pair := range Misrouted(s) {
			pairs[model.PairKey(pair.A, pair.B)] = pair
		}
		return pairs
	})
}

// allOverlaps yields the misrouted pairs, for which the second value is true, and then the rest of the snapshot's overlaps.
func allOverlaps(s *index.Snapshot) iter.Seq2[*model.Overlap, bool] {
	return func(yield func(*model.Overlap, bool) bool) {
		for _, pair := range Misrouted(s) {
			if !yield(&pair.Overlap, true) {
				return
			}
		}
		misrouted := misroutedByKey(s)
		for i := range s.Overlaps {
			if o := &s.Overlaps[i]; (len(misrouted) == 0 || misrouted[model.PairKey(o.A, o.B)] == nil) && !yield(o, false) {
				return
			}
		}
	}
}
