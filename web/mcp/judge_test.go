package mcp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// This session's snapshot never reads the verdicts file, so it does not know of the recorded verdicts.
func TestRecordedPairsAreNotHandedOutAgainUntilDeleted(t *testing.T) {
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	session := connectRecording(t, file)
	before := ask[nextQuestionsOutput](t, session, "next_pairs", arguments{"limit": 2})
	good, bad := before.Pairs[0].Pair, before.Pairs[1].Pair
	out := ask[recordVerdictsOutput](t, session, "record_verdicts", arguments{"by": "tester", "verdicts": []any{
		arguments{"pair": good, "verdict": "near", "reason": "Two jobs."}, arguments{"pair": bad, "verdict": 3},
	}})
	if out.Recorded != 1 || len(out.Problems) != 1 || out.Left != before.Left-1 {
		t.Errorf("got %+v", out)
	}
	if saved := string(must(os.ReadFile(file))); !strings.Contains(saved, good) || !strings.Contains(saved, "by: tester") {
		t.Errorf("saved %s", saved)
	}
	if after := ask[nextQuestionsOutput](t, session, "next_pairs", arguments{}); after.Pairs[0].Pair != bad || after.Left != out.Left {
		t.Errorf("then got %+v", after)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	if again := ask[nextQuestionsOutput](t, session, "next_pairs", arguments{}); again.Pairs[0].Pair != good {
		t.Errorf("after the deletion got %+v", again)
	}
}

func TestThePromptStartsTheJobOnlyWhereItCanBeRecorded(t *testing.T) {
	for file, want := range map[string]string{"": "mcp --verdicts", filepath.Join(t.TempDir(), "v.yaml"): "record_verdicts"} {
		prompt := must(connectRecording(t, file).GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "judge"}))
		if text := prompt.Messages[0].Content.(*sdk.TextContent).Text; !strings.Contains(text, want) {
			t.Errorf("with %q the prompt is %q", file, text)
		}
	}
}

func TestCallsAreHandedOutAndRecorded(t *testing.T) {
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	session := connectRecording(t, file)
	before := ask[nextQuestionsOutput](t, session, "next_calls", arguments{"limit": 1})
	key := before.Calls[0].Key
	out := ask[recordVerdictsOutput](t, session, "record_verdicts", arguments{"verdicts": []any{arguments{"key": key, "verdict": "mention"}}})
	if saved := string(must(os.ReadFile(file))); out.Recorded != 1 || out.Left != before.Left-1 || !strings.Contains(saved, key) {
		t.Errorf("got %+v, and saved %s", out, saved)
	}
}

func TestRequestsAreHandedOutAndRouted(t *testing.T) {
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	session := connectRecording(t, file, testenv.Repo(t, testenv.Skill("ship", "Deploy the shop.")+
		testenv.File(".skillatlas.triggers.yaml", "version: 1\ntests:\n- {request: go, expect: ship}\n- {request: hi, nobody: true}")))
	requests := ask[nextQuestionsOutput](t, session, "next_tests", arguments{}).Listings[0].Requests
	out := ask[recordVerdictsOutput](t, session, "record_verdicts", arguments{"verdicts": []any{
		arguments{"key": requests[0].Key, "pick": "ship", "second": nil}, arguments{"key": requests[1].Key, "pick": "invented"},
	}})
	if saved := string(must(os.ReadFile(file))); out.Recorded != 1 || out.Left != 1 || !strings.Contains(saved, "pick: ship") {
		t.Errorf("got %+v, and saved %s", out, saved)
	}
}
