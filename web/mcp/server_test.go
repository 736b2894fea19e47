package mcp

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

type arguments = map[string]any

func connect(t *testing.T, sources ...string) *sdk.ClientSession {
	t.Helper()
	return connectRecording(t, "", sources...)
}

func connectRecording(t *testing.T, verdictsFile string, sources ...string) *sdk.ClientSession {
	t.Helper()
	if sources == nil {
		sources = must(demo.ExtractWithHistory(t.Context(), t.TempDir()))
	}
	live := must(index.Start(t.Context(), index.Options{Sources: sources}))
	t.Cleanup(func() { _ = live.Close() })
	near, far := sdk.NewInMemoryTransports()
	must(newServer(live, "test", verdictsFile).Connect(t.Context(), far, nil))
	session := must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil))
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ask[T any](t *testing.T, session *sdk.ClientSession, tool string, in arguments) (out T) {
	t.Helper()
	result := must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: in}))
	if result.IsError {
		t.Fatalf("%s failed: %s", tool, must(json.Marshal(result.Content)))
	}
	if err := json.Unmarshal(must(json.Marshal(result.StructuredContent)), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestEveryToolIsReadOnlyAndTyped(t *testing.T) {
	var names []string
	for _, tool := range must(connect(t).ListTools(t.Context(), nil)).Tools {
		names = append(names, tool.Name)
		if !tool.Annotations.ReadOnlyHint || tool.OutputSchema == nil {
			t.Errorf("%s is not read-only, or has no output schema", tool.Name)
		}
		if tool.Name == "check_draft" && !strings.Contains(string(must(json.Marshal(tool.OutputSchema))), "possible conflicts") {
			t.Error("check_draft passes its conflicts off as facts")
		}
	}
	slices.Sort(names)
	if strings.Join(names, " ") != "check_draft get_flow get_impact get_item get_patch get_plan get_rename list_overlaps list_tests list_unread "+
		"next_calls next_pairs next_tests review_changes search vet_plugin who_responds" {
		t.Errorf("tools are %v", names)
	}
}

func TestSearchSaysWhetherItExistsAndPages(t *testing.T) {
	session := connect(t)
	page := ask[searchOutput](t, session, "search", arguments{"query": "release notes", "limit": 2})
	if !page.Exists || len(page.Hits) != 2 || page.NextOffset != 2 || !strings.HasPrefix(page.Hits[0].Name, "release-notes") {
		t.Errorf("first page is %+v", page)
	}
	next := ask[searchOutput](t, session, "search", arguments{"query": "release notes", "offset": page.NextOffset, "limit": 30})
	if len(next.Hits) != page.Total-2 || next.NextOffset != 0 || next.Hits[0].ID == page.Hits[0].ID {
		t.Errorf("second page is %+v", next)
	}
	if absent := ask[searchOutput](t, session, "search", arguments{"query": "transcode video with ffmpeg"}); absent.Exists {
		t.Errorf("an absent need exists: %+v", absent)
	}
	if hidden := ask[searchOutput](t, session, "search", arguments{"query": "release notes kind:hook"}); hidden.Cause == "" {
		t.Errorf("a filter hides the hit without a word: %+v", hidden)
	}
}

func TestGetItemSaysWhyItDoesNotLoad(t *testing.T) {
	item := ask[getItemOutput](t, connect(t), "get_item", arguments{"item": "rotate-keys"})
	if item.Status != model.Ignored || !strings.Contains(item.Fix, ".claude/skills/rotate-keys") || len(item.Findings) == 0 ||
		!strings.HasPrefix(item.Text, "---") {
		t.Errorf("got %+v", item)
	}
}

func TestGetItemGivesALongTextInParts(t *testing.T) {
	whole := strings.Repeat("发布说明。\n", 1500)
	session := connect(t, testenv.Repo(t, "-- .claude/commands/long.md --\n"+whole))
	text, calls := "", 0
	for offset := 0; calls == 0 || offset > 0; calls++ {
		part := ask[getItemOutput](t, session, "get_item", arguments{"item": "/long", "offset": offset})
		text, offset = text+part.Text, part.NextOffset
	}
	if text != whole || calls != 3 {
		t.Errorf("%d calls gave %d of %d bytes", calls, len(text), len(whole))
	}
}

func TestCheckDraftFindsTheRivalAndTheBuiltIn(t *testing.T) {
	check := ask[checkDraftOutput](t, connect(t), "check_draft", arguments{"draft": "Tell the user the current time.", "name": "help"})
	if check.Verdict != drafts.Reuse || !strings.HasPrefix(check.Nearest[0].Name, "time-") || len(check.Clashes) != 1 {
		t.Errorf("got %+v", check)
	}
}

func TestGetFlowListsTheClassicFlow(t *testing.T) {
	flow := ask[getFlowOutput](t, connect(t), "get_flow", arguments{"item": "release-notes-crafter"})
	got := mapSlice(flow.Calls, func(c callOutput) string { return c.From + " " + string(c.Type) + " " + c.To })
	slices.Sort(got)
	want := []string{
		"release-notes-agent preload git-log-reader",
		"release-notes-crafter dispatch release-notes-agent",
		"release-notes-crafter invoke release-notes-formatter",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestListOverlapsOfOneItem(t *testing.T) {
	list := ask[overlapsOutput](t, connect(t), "list_overlaps", arguments{"item": "time-skill"})
	if len(list.Clusters) != 1 || list.Clusters[0].A.Name+list.Clusters[0].B.Name != "time-agenttime-skill" ||
		list.Clusters[0].Advice == "" {
		t.Errorf("got %+v", list)
	}
}

// The demo's feature-planner preloads a near skill as background, and is no wrapper.
func TestListWrappers(t *testing.T) {
	list := ask[overlapsOutput](t, connect(t), "list_overlaps", arguments{"relation": "wrapper"})
	if len(list.Clusters) != 1 || list.Clusters[0].B.Name != "tune-query" || list.Clusters[0].Front != list.Clusters[0].B.ID {
		t.Errorf("got %+v", list)
	}
}

func TestMistakesComeBackAsToolErrors(t *testing.T) {
	session := connect(t)
	for _, c := range []struct {
		tool string
		in   arguments
		want string
	}{
		{"get_item", arguments{"item": "time-skil"}, "did you mean time-skill"},
		{"get_item", arguments{"item": "commit-message"}, "2 items answer to"},
		{"get_item", arguments{"item": "time-skill", "file": "../../CLAUDE.md"}, "has no file"},
		{"check_draft", arguments{"draft": " "}, "write a sentence"},
		{"get_flow", arguments{"item": "time-skill", "depth": 99}, "limit of 6"},
		{"list_overlaps", arguments{"level": "worst"}, "one of conflict, near, all"},
		{"list_overlaps", arguments{"relation": "twin"}, "must be wrapper"},
	} {
		result := must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: c.tool, Arguments: c.in}))
		if said := string(must(json.Marshal(result.Content))); !result.IsError || !strings.Contains(said, c.want) {
			t.Errorf("%s %v: got %s, want an error with %q", c.tool, c.in, said, c.want)
		}
	}
}

func TestRenameGivesAPatchAndItsCommand(t *testing.T) {
	out := ask[renameOutput](t, connect(t), "get_rename", arguments{"item": "git-log-reader", "to": "log-reader"})
	if !strings.Contains(out.Patch, "\n+name: log-reader\n") || out.Command != "skillatlas rename --write git-log-reader log-reader" {
		t.Errorf("the rename is %+v", out)
	}
}

func TestImpactPutsCallsFirst(t *testing.T) {
	out := ask[impactOutput](t, connect(t), "get_impact", arguments{"item": "git-log-reader"})
	if out.Clear || out.Lines[0].Use != "call" || !strings.Contains(out.Lines[0].Text, "git-log-reader") || out.Indirect == 0 {
		t.Errorf("impact is %+v", out)
	}
}

func TestWhoRespondsNamesTheCandidatesOrSaysHowToGetAModel(t *testing.T) {
	session := connect(t)
	some := ask[whoRespondsOutput](t, session, "who_responds", arguments{"request": "what time is it?"})
	if len(some.Candidates) == 0 || !strings.HasPrefix(some.Candidates[0].Name, "time-") || some.Hint != "" {
		t.Errorf("got %+v", some)
	}
	none := ask[whoRespondsOutput](t, session, "who_responds", arguments{"request": "zeppelin"})
	if !none.Nobody || some.Nobody || none.Meaning != index.MeaningOff || !strings.Contains(none.Hint, "skillatlas model pull") {
		t.Errorf("got %+v", none)
	}
}

func TestOverlapsSayWhatIsKnown(t *testing.T) {
	session := connect(t)
	list := ask[overlapsOutput](t, session, "list_overlaps", arguments{}).Clusters
	if got := list[0]; got.Standing != "conflict" || got.Judged.Reason == "" || got.JudgeWith != "" {
		t.Errorf("the first is %+v", got)
	}
	if got := list[2]; got.Standing != "possible conflict" || got.JudgeWith != "skillatlas judge --verdicts .skillatlas.verdicts.yaml" {
		t.Errorf("the third is %+v", got)
	}
	cleared := ask[overlapsOutput](t, session, "list_overlaps", arguments{"cleared": true, "item": "feature-flags"}).Clusters
	if len(cleared) != 1 || cleared[0].Standing != "distinct" {
		t.Errorf("cleared are %+v", cleared)
	}
	for item, want := range map[string]string{"time-skill": "as judged by", "a11y-audit": "possible conflict: "} {
		if got := ask[getItemOutput](t, session, "get_item", arguments{"item": item}).Rivals; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("the rivals of %s are %q", item, got)
		}
	}
}
