package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/internal/review"
)

type reviewInput struct {
	Base string `json:"base,omitempty" jsonschema:"a branch, tag or commit; the default branch if absent"`
	Head string `json:"head,omitempty" jsonschema:"a branch, tag or commit; the working tree if absent"`
	Repo string `json:"repo,omitempty" jsonschema:"the repository; the first checkout if absent"`
	PageInput
}

type reviewOutput struct {
	PageOutput
	Headline string               `json:"headline"`
	Repo     string               `json:"repo"`
	Base     string               `json:"base" jsonschema:"the commit where the two revisions part"`
	Head     string               `json:"head"`
	Costs    []string             `json:"costs,omitempty"`
	Unread   []string             `json:"unread,omitempty" jsonschema:"what the review did not look at"`
	Subjects []reviewedItemOutput `json:"subjects" jsonschema:"the items and files that the change affects, the remarks first"`
}

type reviewedItemOutput struct {
	Name    string                 `json:"name"`
	Repo    string                 `json:"repo"`
	ID      string                 `json:"id,omitempty" jsonschema:"set where get_item can read it as it is now"`
	Changes []reviewedChangeOutput `json:"changes"`
	More    int                    `json:"more,omitempty" jsonschema:"how many changes are left out; skillatlas diff lists all"`
}

type reviewedChangeOutput struct {
	Type        review.Type    `json:"type"`
	Severity    model.Severity `json:"severity,omitempty" jsonschema:"set where a reviewer should look"`
	At          string         `json:"at"`
	Message     string         `json:"message"`
	Rule        string         `json:"rule,omitempty"`
	Description string         `json:"description,omitempty" jsonschema:"with [-removed-] and {+added+} words"`
}

func addReviewTool(server *sdk.Server, live *index.Live, queue parallel.Queue) {
	addCostlyTool(server, live, queue, "review_changes",
		"Before a commit or in a review, learn what a change does to the extensions: new conflicts, broken calls, grants, findings and cost.",
		func(t toolHandlers, ctx context.Context, in reviewInput) (reviewOutput, error) {
			answer, err := review.Query{Repo: in.Repo, Base: in.Base, Head: in.Head, Page: in.pageWithinLimits()}.Answer(ctx, t.Snapshot)
			return reviewOutput{
				PageOutput: newPageOutput(answer.Paging), Headline: answer.Headline, Repo: answer.Repo, Base: answer.Base, Head: answer.Head,
				Costs: answer.Costs(), Unread: answer.UnreadLines(), Subjects: mapSlice(slices.Concat(answer.Subjects()), newReviewedItemOutput),
			}, err
		})
}

func newReviewedItemOutput(subject review.Subject) reviewedItemOutput {
	lead, shown := subject.Changes[0], subject.Changes[:min(len(subject.Changes), maxLimit)]
	return reviewedItemOutput{lead.Name, lead.Repo, lead.Item, mapSlice(shown, func(c review.Change) reviewedChangeOutput {
		description := strings.Join(mapSlice(c.Description, formatWordDiff), "")
		return reviewedChangeOutput{c.Type, c.Severity, fmt.Sprintf("%s:%d", c.Path, c.Line), c.Message, c.Rule, description}
	}), len(subject.Changes) - len(shown)}
}

func formatWordDiff(words review.DiffSpan) string {
	switch {
	case words.Added:
		return "{+" + words.Text + "+}"
	case words.Removed:
		return "[-" + words.Text + "-]"
	}
	return words.Text
}
