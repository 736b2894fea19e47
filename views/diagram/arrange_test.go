package diagram

import (
	"slices"
	"testing"
)

func TestSubtreesLieAsCloseAsTheirLevelsAllow(t *testing.T) {
	// The root's first and last children have children, and the one between them has none.
	children := [][]int{{1, 2, 3}, {4, 5}, nil, {6}, nil, nil, nil}
	for alignFirst, want := range map[bool][]float64{
		false: {-10, -53, -23, 32, -88, -38, 12},
		true:  {-10, -10, 20, 100, -20, 30, 80},
	} {
		var boxes []*rect
		for _, height := range []float64{20, 20, 20, 20, 40, 40, 60} {
			boxes = append(boxes, &rect{h: height})
		}
		layOutTree(boxes, children, 10, alignFirst)
		var got []float64
		for _, box := range boxes {
			got = append(got, box.y)
		}
		if !slices.Equal(got, want) {
			t.Errorf("alignFirst %v: got %v, want %v", alignFirst, got, want)
		}
	}
}
