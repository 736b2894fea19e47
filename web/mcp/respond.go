package mcp

import (
	"context"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

type whoRespondsInput struct {
	Request string `json:"request" jsonschema:"what a user would ask Claude"`
	Context string `json:"context,omitempty" jsonschema:"a context's id; the default is the fullest top folder"`
}

type whoRespondsOutput struct {
	Candidates []responderOutput     `json:"candidates" jsonschema:"the likeliest first"`
	Nobody     bool                  `json:"nobody" jsonschema:"true if nothing matches, so that Claude would answer by itself"`
	Apart      []responderOutput     `json:"apart,omitempty" jsonschema:"those that match but cannot start by themselves"`
	Note       string                `json:"note,omitempty"`
	Absent     []model.AbsentPlugins `json:"absent,omitempty" jsonschema:"enabled plugins that are not among the sources, and so left out"`
	Test       string                `json:"test" jsonschema:"an entry for tests: in .skillatlas.triggers.yaml; check whom it expects"`
	Matching
}

type responderOutput struct {
	model.Ref
	ByMeaning bool    `json:"by_meaning,omitempty" jsonschema:"true if it was found by meaning alone"`
	Score     float64 `json:"score"`
	Reason    string  `json:"reason,omitempty"`
}

func (t toolHandlers) whoResponds(ctx context.Context, in whoRespondsInput) (whoRespondsOutput, error) {
	matching := t.semanticSearchStatus()
	found, err := triggers.RespondQuery{Request: in.Request, Context: in.Context}.Answer(ctx, t.Snapshot)
	brief := func(c triggers.Candidate) responderOutput {
		return responderOutput{c.Ref, c.ByMeaning, c.Score, c.Reason}
	}
	var absent []model.AbsentPlugins
	if found.Context != nil {
		absent = found.Context.Absent
	}
	return whoRespondsOutput{
		Candidates: mapSlice(truncateToDefaultLimit(found.Candidates), brief), Apart: mapSlice(truncateToDefaultLimit(found.Apart), brief),
		Nobody: found.Nobody, Note: found.Note, Test: found.Test, Absent: absent, Matching: t.addModelHintIf(found.Nobody, matching),
	}, err
}
