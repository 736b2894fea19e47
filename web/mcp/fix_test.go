package mcp

import (
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestGetPatchGivesADiffAndItsCommand(t *testing.T) {
	got := ask[patchOutput](t, connect(t), "get_patch", arguments{"repo": "storefront"})
	testenv.Contains(t, got.Diff, "diff --git ")
	if got.Fixed == 0 || got.Command != "skillatlas fix --write" {
		t.Errorf("got %+v", got)
	}
}
