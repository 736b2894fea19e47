package mcp

import (
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/internal/plan"
)

func TestThePlanIsFilteredAndPaged(t *testing.T) {
	session := connect(t)
	got := ask[planOutput](t, session, "get_plan", arguments{"type": "boundary", "limit": 1})
	if len(got.Actions) != 1 || got.NextOffset != 1 || len(got.Types) < 3 {
		t.Fatalf("got %+v", got)
	}
	if do := got.Actions[0]; do.Type != plan.Boundary || do.EvidenceCount != len(do.Evidence) || do.Evidence[0].Other == "" {
		t.Errorf("the action is %+v", do)
	}
	if got = ask[planOutput](t, session, "get_plan", arguments{"owner": "nobody"}); got.Total != 0 || len(got.Owners) == 0 {
		t.Errorf("an unknown owner gets %+v, want no actions and the owners that have some", got)
	}
	if !must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_plan", Arguments: arguments{"type": "tidy"}})).IsError {
		t.Error("an unknown type was accepted")
	}
}
