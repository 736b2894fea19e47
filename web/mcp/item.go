package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/vet"
)

// textPage is the most characters of a file that get_item returns in one call.
const textPage = 4000

type getItemInput struct {
	ItemSelector
	File   string `json:"file,omitempty" jsonschema:"one of its files, to read in place of its own"`
	Offset int    `json:"offset,omitempty" jsonschema:"where in the text to go on from: the next_offset of the last answer"`
}

type getItemOutput struct {
	model.Ref
	Covered
	Reason     string       `json:"reason,omitempty" jsonschema:"why it is not active"`
	Fix        string       `json:"fix,omitempty"`
	Assistants []string     `json:"assistants,omitempty" jsonschema:"those that read it"`
	Owners     []string     `json:"owners,omitempty"`
	Changed    string       `json:"changed,omitempty"`
	Invocation string       `json:"invocation,omitempty"`
	Fields     model.Fields `json:"fields,omitzero"`
	Calls      []string     `json:"calls,omitempty" jsonschema:"the first few; get_flow has all"`
	Callers    []string     `json:"callers,omitempty" jsonschema:"the first few; get_flow has all"`
	Rivals     []string     `json:"rivals,omitempty" jsonschema:"the first few; list_overlaps has all, and how to settle a possible conflict"`
	Findings   []string     `json:"findings,omitempty"`
	Files      []string     `json:"files,omitempty"`
	Text       string       `json:"text"`
	NextOffset int          `json:"next_offset,omitempty" jsonschema:"set where the text goes on"`
}

func (t toolHandlers) getItem(ctx context.Context, in getItemInput) (getItemOutput, error) {
	item, err := t.Find(in.Item, in.Repo)
	if err != nil {
		return getItemOutput{}, err
	}
	detail, errDetail := detail.Of(t.Snapshot, item.ID)
	text, errText := vet.FileQuery{ID: item.ID, Path: in.File}.Answer(ctx, t.Snapshot)
	out := getItemOutput{Ref: item.Ref()}
	characters := []rune(text)
	start := min(max(in.Offset, 0), len(characters))
	end := min(start+textPage, len(characters))
	out.Text = string(characters[start:end])
	if end < len(characters) {
		out.NextOffset = end
	}
	if start == 0 && in.File == "" {
		out.fillFromDetail(detail)
	}
	return out, cmp.Or(errDetail, errText)
}

func (out *getItemOutput) fillFromDetail(detail detail.Detail) {
	item := detail.Item
	calls := func(links []index.Link) []string {
		links = slices.DeleteFunc(slices.Clone(links), func(l index.Link) bool { return !l.Type.Call() })
		return mapSlice(truncateToDefaultLimit(links), func(l index.Link) string {
			if l.Other == nil {
				return fmt.Sprintf("%s (%s)", l.Target, l.State)
			}
			return formatItemLabel(*l.Other)
		})
	}
	out.Reason, out.Fix, out.Invocation, out.Fields = item.Reason, item.Fix, item.Invocation(), item.Fields
	out.Assistants = item.Assistants
	out.Owners, out.Changed = item.Owners, detail.Changed
	out.Calls, out.Callers = calls(detail.Out), calls(detail.In)
	out.Rivals = mapSlice(truncateToDefaultLimit(detail.Rivals), func(r rivals.Rival) string {
		if r.Judged != nil {
			return fmt.Sprintf("%s: %s, as judged by %q: %q", r.Standing(), formatItemLabel(r.Ref), r.Judged.By, r.Judged.Reason)
		}
		return r.Standing() + ": " + formatItemLabel(r.Ref)
	})
	findings := slices.DeleteFunc(slices.Clone(detail.Findings), func(f model.Finding) bool { return f.Silenced != "" })
	out.Findings = mapSlice(truncateToDefaultLimit(findings), func(f model.Finding) string {
		return fmt.Sprintf("%s:%d: %s: %s", f.Path, f.Line, f.Severity, f.Message)
	})
	if len(findings) == 0 {
		out.Coverage = "No findings. " + detail.Coverage.Skipped()
	}
	out.Files = mapSlice(item.Files[:min(len(item.Files), maxLimit)], func(f model.File) string { return f.Path })
}
