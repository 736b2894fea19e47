package rivals

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestAChainOfNeighboursIsCutIntoSmallClusters(t *testing.T) {
	var chain []*overlapTableRow
	for i := range int32(12) {
		chain = append(chain, &overlapTableRow{Overlap: &model.Overlap{}, families: [2]int32{i, i + 1}})
	}
	var sizes []int
	for _, c := range groupPairsIntoClusters(chain, 13) {
		sizes = append(sizes, len(c.members))
	}
	if !slices.Equal(sizes, []int{6, 6, 3}) {
		t.Errorf("the sizes are %v", sizes)
	}
}
