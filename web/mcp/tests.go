package mcp

import (
	"context"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

type listTestsInput struct {
	Item   string `json:"item,omitempty" jsonschema:"only the tests that name this item or go to it: its id, name or path"`
	Repo   string `json:"repo,omitempty" jsonschema:"only this repository"`
	Result string `json:"result,omitempty" jsonschema:"pass or fail"`
	PageInput
}

type listTestsOutput struct {
	PageOutput
	Tallies  []triggers.Tally `json:"tallies" jsonschema:"only a routed result is known; a stale one is old, and an estimate is a guess"`
	Tests    []testOutput     `json:"tests"`
	Untested int              `json:"untested" jsonschema:"how many items no test expects; who_responds gives the entry for a new test"`
}

type testOutput struct {
	Request string         `json:"request"`
	Repo    string         `json:"repo"`
	Path    string         `json:"path"`
	Line    int            `json:"line"`
	Expect  []string       `json:"expect,omitempty"`
	Reject  []string       `json:"reject,omitempty"`
	Nobody  bool           `json:"nobody,omitempty" jsonschema:"true if nothing should answer"`
	Got     string         `json:"got,omitempty" jsonschema:"who answered; absent if nobody did"`
	Result  string         `json:"result" jsonschema:"pass or fail"`
	Basis   triggers.Basis `json:"basis" jsonschema:"routed, stale or estimate"`
}

func (t toolHandlers) listTests(ctx context.Context, in listTestsInput) (listTestsOutput, error) {
	query := triggers.OverviewQuery{Repo: in.Repo, Result: in.Result, Page: in.pageWithinLimits()}
	if in.Item != "" {
		item, err := t.Find(in.Item, in.Repo)
		if err != nil {
			return listTestsOutput{}, err
		}
		query.Item = item.ID
	}
	found, err := query.Answer(ctx, t.Snapshot)
	name := func(ref model.Ref) string { return ref.Name }
	tests := mapSlice(found.Tests, func(o triggers.Outcome) testOutput {
		test := testOutput{
			Request: o.Request, Repo: o.Repo, Path: o.Path, Line: o.Line, Result: o.Result, Basis: o.Basis,
			Expect: mapSlice(o.Expect, name), Reject: mapSlice(o.Reject, name), Nobody: o.Nobody,
		}
		if o.Got != nil {
			test.Got = o.Got.Name
		}
		return test
	})
	return listTestsOutput{newPageOutput(found.Paging), found.Tallies, tests, len(found.Untested)}, err
}
