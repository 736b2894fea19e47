package rivals

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

func TestAChainOfNeighboursIsCutIntoSmallClusters(t *testing.T) {
	var chain []model.Overlap
	for i := range 12 {
		chain = append(chain, model.Overlap{A: fmt.Sprint(i), B: fmt.Sprint(i + 1)})
	}
	var sizes []int
	for _, c := range clusters(new(snapshot.Snapshot), chain) {
		sizes = append(sizes, len(c.members))
	}
	if !slices.Equal(sizes, []int{6, 6, 3}) {
		t.Errorf("the sizes are %v", sizes)
	}
}
