package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/check"
)

// MarkFixable tells a check's report which of its errors and warnings have a proved fix. It reads a repository again only if one of
// them comes from a rule with a fix, so a clean check takes no longer. A repository for which no patch can be made gets no mark.
func MarkFixable(ctx context.Context, s *index.Snapshot, report *check.Report, workingDir string) {
	answers := map[string]Answer{}
	for i := range report.Findings {
		f := &report.Findings[i]
		if f.Severity == model.Note || !lint.HasFix(f.Rule) {
			continue
		}
		answer, asked := answers[f.Repo]
		if !asked {
			if proved, err := (Query{Repo: f.Repo}).fixAll(ctx, s, false); err == nil {
				answer = proved
			}
			answers[f.Repo] = answer
		}
		at := slices.IndexFunc(answer.Fixes, func(fix Fix) bool { return fix.Finding.Key == f.Key })
		if at < 0 {
			continue
		}
		f.Fixable = true
		report.Fixable++
		for _, file := range editsOfText(answer.Fixes[at].Patch) {
			place := check.PathFrom(workingDir, s, model.Finding{Repo: f.Repo, Path: file.From})
			f.Edits = append(f.Edits, check.Edit{File: place, Before: string(file.Before), After: string(file.After)})
		}
		for _, caution := range answer.Cautions {
			if caution.Path == "" || caution.Path == f.Path || slices.ContainsFunc(answer.Fixes[at].Patch.Files(), func(file patch.File) bool {
				return file.To == caution.Path
			}) {
				f.Cautions = append(f.Cautions, caution.Message)
			}
		}
	}
}

// editsOfText returns a patch's files if it only replaces lines that may be printed. SARIF cannot move a file or change its mode.
func editsOfText(p *patch.Patch) []patch.File {
	diff, err := p.Diff()
	if err != nil || strings.Contains(diff, "\nnew mode ") || strings.Contains(diff, "\nGIT binary patch") ||
		slices.ContainsFunc(p.Files(), func(file patch.File) bool { return file.From != file.To }) {
		return nil
	}
	return p.Files()
}
