package mcp

import (
	"context"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

type respondInput struct {
	Request string `json:"request" jsonschema:"what a user would ask Claude"`
	Context string `json:"context,omitempty" jsonschema:"a context's id; the default is the fullest top folder"`
}

type respondOutput struct {
	Candidates []candidate           `json:"candidates" jsonschema:"the likeliest first"`
	Nobody     bool                  `json:"nobody" jsonschema:"true if nothing matches, so that Claude would answer by itself"`
	Apart      []candidate           `json:"apart,omitempty" jsonschema:"those that match but cannot start by themselves"`
	Note       string                `json:"note,omitempty"`
	Absent     []model.AbsentPlugins `json:"absent,omitempty" jsonschema:"enabled plugins that are not among the sources, and so left out"`
	Matching
}

type candidate struct {
	model.Ref
	ByMeaning bool    `json:"by_meaning,omitempty" jsonschema:"true if it was found by meaning alone"`
	Score     float64 `json:"score"`
	Reason    string  `json:"reason,omitempty"`
}

func (t tools) whoResponds(ctx context.Context, in respondInput) (respondOutput, error) {
	matching := t.matching()
	found, err := rivals.RespondQuery{Request: in.Request, Context: in.Context}.Answer(ctx, t.Snapshot)
	brief := func(c rivals.Candidate) candidate { return candidate{c.Ref, c.ByMeaning, c.Score, c.Reason} }
	var absent []model.AbsentPlugins
	if found.Context != nil {
		absent = found.Context.Absent
	}
	return respondOutput{
		Candidates: mapped(first(found.Candidates), brief), Apart: mapped(first(found.Apart), brief),
		Nobody: found.Nobody, Note: found.Note, Absent: absent, Matching: t.hintIf(found.Nobody, matching),
	}, err
}
