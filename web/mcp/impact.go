package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/impact"
)

type impactInput struct {
	ItemSelector
	PageInput
}

type impactOutput struct {
	PageOutput
	Clear      bool                  `json:"clear" jsonschema:"true only if every file was searched, and none but its own names it"`
	Covered    string                `json:"covered"`
	Uses       []question.Count      `json:"uses" jsonschema:"how many lines there are of each use"`
	Lines      []referenceLineOutput `json:"lines"`
	Indirect   int                   `json:"indirect_callers,omitempty" jsonschema:"get_flow with direction in lists them"`
	Unsearched []string              `json:"unsearched,omitempty" jsonschema:"the first files that could not be read, and may name it too"`
}

type referenceLineOutput struct {
	Use  impact.Use `json:"use" jsonschema:"call, may-call, declared, named, namesake, word or own; any of them may break"`
	Repo string     `json:"repo"`
	At   string     `json:"at"`
	Text string     `json:"text"`
}

func (t toolHandlers) getImpact(ctx context.Context, in impactInput) (impactOutput, error) {
	item, err := t.Find(in.Item, in.Repo)
	if err != nil {
		return impactOutput{}, err
	}
	report, err := impact.Query{ID: item.ID, Page: in.pageWithinLimits()}.Answer(ctx, t.Snapshot)
	return impactOutput{
		PageOutput: newPageOutput(report.Lines.Paging), Clear: report.Clear, Uses: report.Lines.Uses, Indirect: report.Total - report.Direct,
		Covered: report.Covered,
		Lines: mapSlice(report.Lines.List, func(line impact.Line) referenceLineOutput {
			text := strings.Join(mapSlice(line.Text, func(span model.Span) string { return span.Text }), "")
			return referenceLineOutput{line.Use, line.Repo, fmt.Sprintf("%s:%d", line.Path, line.Line), text}
		}),
		Unsearched: mapSlice(truncateToDefaultLimit(report.Unsearched), func(file model.Unread) string { return file.Path + ": " + file.Reason }),
	}, err
}
