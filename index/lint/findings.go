package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// sortAndDeduplicateFindings sorts findings by path and line, and drops repeats, which arise
// where one file is reached in several ways.
func sortAndDeduplicateFindings(findings []model.Finding) []model.Finding {
	slices.SortFunc(findings, func(a, b model.Finding) int {
		if a.Path != b.Path || a.Line != b.Line {
			return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
		}
		return slices.Compare([]string{a.Rule, a.Subject, a.Message, a.Item}, []string{b.Rule, b.Subject, b.Message, b.Item})
	})
	return slices.CompactFunc(findings, func(a, b model.Finding) bool {
		// Two findings on the same line that have no Subject may still be different problems, so one is dropped only if it is an exact
		// repeat.
		return a.Path == b.Path && a.Line == b.Line && a.Rule == b.Rule && a.Subject == b.Subject &&
			(a.Subject != "" || a.Message == b.Message)
	})
}

// gatherFrom is the smallest number of findings with the same rule and Subject that are merged into one finding.
const gatherFrom = 5

const gatheredOpening = " The same goes for "

// mergeFindingsWithSameSubject replaces a large group of findings that have the same rule and Subject with the group's first finding, and
// adds the number of the others to that finding's message.
func mergeFindingsWithSameSubject(findings []model.Finding) []model.Finding {
	type group struct{ rule, subject string }
	sizes := map[group]int{}
	gathered := func(f model.Finding) bool { return f.Silenced == "" && ruleByID[f.Rule].gathered }
	for _, f := range findings {
		if gathered(f) {
			sizes[group{f.Rule, f.Subject}]++
		}
	}
	kept, shown := findings[:0], map[group]bool{}
	for _, f := range findings {
		if g := (group{f.Rule, f.Subject}); gathered(f) && sizes[g] >= gatherFrom {
			if shown[g] {
				continue
			}
			shown[g] = true
			f.Message += fmt.Sprintf("%s%d more places.", gatheredOpening, sizes[g]-1)
		}
		kept = append(kept, f)
	}
	return kept
}

// faultsToFindings converts the faults recorded while files were read into findings. It adds the severity of each fault's rule, and the id
// of the affected item.
func faultsToFindings(in *Input, faults fault.List) []model.Finding {
	if len(faults) == 0 {
		return nil
	}
	owners := itemIDsByFileLine(in.Items)
	findings := make([]model.Finding, len(faults))
	for i, f := range faults {
		findings[i] = model.Finding{
			Rule: f.Rule, Severity: ruleByID[f.Rule].severity, Repo: in.Repo, Path: f.Path, Line: f.Line,
			Subject: f.Subject, Message: f.Message,
			Item: cmp.Or(f.Item, owners[fileLine{f.Path, f.Line}], owners[fileLine{path: f.Path}]),
		}
	}
	return findings
}

// fileLine identifies one line of a file. Line 0 stands for the whole file.
type fileLine struct {
	path string
	line int
}

// itemIDsByFileLine maps each file to the id of the item that the file defines or supports. A hook or an MCP server shares its file with
// other items, so only its own line maps to it.
func itemIDsByFileLine(items []*model.Item) map[fileLine]string {
	owners := make(map[fileLine]string, len(items))
	for _, item := range items {
		for _, file := range item.Files {
			owners[fileLine{path: file.Path}] = item.ID
		}
	}
	for _, item := range slices.Backward(items) {
		at := fileLine{path: item.Path}
		if item.Kind == model.Hook || item.Kind == model.MCP || item.Line > 1 {
			at.line = item.Line
		}
		owners[at] = item.ID
	}
	return owners
}
