package mcp

import (
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestReviewChangesGivesRemarksFirstInPages(t *testing.T) {
	session := connect(t)
	page := ask[reviewOutput](t, session, "review_changes", arguments{"limit": 1})
	remark := func(c reviewedChangeOutput) bool { return c.Severity != "" }
	if page.NextOffset != 1 || page.Subjects[0].ID == "" || !slices.ContainsFunc(page.Subjects[0].Changes, remark) {
		t.Errorf("first page is %+v", page)
	}
	rest := ask[reviewOutput](t, session, "review_changes", arguments{"base": "main", "head": "office-hours", "offset": 1})
	reworded := func(s reviewedItemOutput) bool { return strings.Contains(s.Changes[0].Description, "[-plain") }
	if len(rest.Subjects) != page.Total-1 || !slices.ContainsFunc(rest.Subjects, reworded) {
		t.Errorf("the rest is %+v", rest)
	}
	if !must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: "review_changes", Arguments: arguments{"base": "nowhere"}})).IsError {
		t.Error("an unknown base is no error")
	}
}
