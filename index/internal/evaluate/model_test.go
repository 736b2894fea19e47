package evaluate

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/meaning"
	"github.com/skillatlas/skillatlas/index/model"
)

func spaceOf(t *testing.T, items []*model.Item) *meaning.Space {
	t.Fatalf("no encoder can open %s for %d items yet", *modelDir, len(items))
	return nil
}
