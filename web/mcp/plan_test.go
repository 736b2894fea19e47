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
	if do := got.Actions[0]; do.Evidence[0].Path != ".skillatlas.triggers.yaml" {
		t.Errorf("the first action does not rest on the demo's misrouted test: %+v", do)
	}
	got = ask[planOutput](t, session, "get_plan", arguments{"type": "boundary", "limit": 1, "offset": 1})
	if do := got.Actions[0]; do.Type != plan.Boundary || do.EvidenceCount != len(do.Evidence) || do.Evidence[0].Other == "" {
		t.Errorf("the action is %+v", do)
	}
	if !must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_plan", Arguments: arguments{"owner": "nobody"}})).IsError {
		t.Error("an unknown owner was accepted")
	}
	if !must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_plan", Arguments: arguments{"type": "tidy"}})).IsError {
		t.Error("an unknown type was accepted")
	}
}
