package mcp

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

type searchInput struct {
	Query string `json:"query" jsonschema:"a sentence, \"phrase\", -word, kind:skill repo:x assistant:cursor owner:x changed:<2025-06"`
	Sort  string `json:"sort,omitempty" jsonschema:"oldest or newest"`
	PageInput
}

type searchOutput struct {
	PageOutput
	Exists    bool              `json:"exists" jsonschema:"true if some hit covers the query well"`
	Plausible bool              `json:"plausible" jsonschema:"true if some hit may do the job; false means that nothing is close"`
	Hits      []searchHitOutput `json:"hits"`
	Cause     string            `json:"cause,omitempty" jsonschema:"a fault of the query; correct it before you conclude that nothing exists"`
	Corrected string            `json:"corrected,omitempty"`
	Matching
	Covered
}

type searchHitOutput struct {
	model.Ref
	Strong    bool     `json:"strong"`
	ByMeaning bool     `json:"by_meaning,omitempty" jsonschema:"true if it was found by meaning alone"`
	Copies    int      `json:"copies,omitempty"`
	Owners    []string `json:"owners,omitempty"`
	Changed   string   `json:"changed,omitempty"`
}

func (t toolHandlers) search(ctx context.Context, in searchInput) (searchOutput, error) {
	results, err := t.Search(ctx, index.SearchQuery{Text: in.Query, Sort: in.Sort, Page: in.pageWithinLimits()})
	hits := mapSlice(results.Hits, func(h index.Hit) searchHitOutput {
		return searchHitOutput{h.Ref, h.Strong, h.ByMeaning, h.Copies,
			truncateToDefaultLimit(h.Owners), h.Changed}
	})
	exists := results.Strong || !results.Ranked && results.Total > 0
	matching := t.addModelHintIf(results.Ranked && !exists && results.Cause == "", Matching{Meaning: results.Meaning})
	if _, progress, _ := t.live.State(); results.OtherLanguage && !progress.ModelDeclined {
		matching.Hint = index.OtherLanguageHint
	}
	var covered Covered
	if !exists {
		covered.Coverage = t.Coverage("").String()
	}
	return searchOutput{
		newPageOutput(results.Paging), exists, exists || results.Plausible, hits,
		results.Cause, results.Corrections.String(), matching, covered,
	}, err
}

type checkDraftInput struct {
	Draft string `json:"draft" jsonschema:"a sentence that says what it will do, or its whole file"`
	Name  string `json:"name,omitempty" jsonschema:"its name, where the draft has none"`
	Kind  string `json:"kind,omitempty" jsonschema:"skill, agent or command"`
}

type checkDraftOutput struct {
	Verdict   drafts.Verdict      `json:"verdict" jsonschema:"reuse, extend or new"`
	Summary   string              `json:"summary"`
	Nearest   []similarItemOutput `json:"nearest"`
	Conflicts []string            `json:"conflicts,omitempty" jsonschema:"its possible conflicts, which are guessed and not judged"`
	Clashes   []string            `json:"clashes,omitempty" jsonschema:"what already holds its name"`
	Takes     []string            `json:"takes,omitempty" jsonschema:"an estimate of the tested requests that it might take from others"`
	Problems  []string            `json:"problems,omitempty"`
	Matching
}

func (t toolHandlers) checkDraft(ctx context.Context, in checkDraftInput) (checkDraftOutput, error) {
	matching := t.semanticSearchStatus()
	check, err := drafts.Check(t.Snapshot, drafts.Draft{Text: in.Draft, Name: in.Name, Kind: model.Kind(in.Kind)})
	return checkDraftOutput{
		Verdict: check.Verdict, Summary: check.Summary, Problems: truncateToDefaultLimit(check.Problems),
		Matching:  t.addModelHintIf(true, matching),
		Nearest:   mapSlice(check.Nearest, func(n drafts.Neighbour) similarItemOutput { return similarItemOutput{n.Ref, n.ByMeaning} }),
		Conflicts: mapSlice(check.Conflicts, func(n drafts.Neighbour) string { return formatItemLabel(n.Ref) }),
		Takes:     mapSlice(truncateToDefaultLimit(check.Takes), triggers.Shift.Taking),
		Clashes:   mapSlice(check.Clashes, func(c drafts.Clash) string { return c.Message }),
	}, err
}

// formatItemLabel names an item in a few words, with the id that get_item takes.
func formatItemLabel(ref model.Ref) string {
	return string(ref.Kind) + " " + ref.Name + " (" + ref.ID + ")"
}
