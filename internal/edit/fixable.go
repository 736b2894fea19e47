package edit

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/check"
)

// SARIFProofTime is how long a check may prove fixes for SARIF, in all its repositories together.
const SARIFProofTime = 20 * time.Second

// AttachFixes gives the fixable findings of a check's report their proved edits, for SARIF. It returns false if ctx ended first, so
// that some may lack theirs. A repository for which no patch can be made gets none.
func AttachFixes(ctx context.Context, s *index.Snapshot, report *check.Report, workingDir string) (complete bool) {
	answers, complete := map[string]Answer{}, true
	for i := range report.Findings {
		f := &report.Findings[i]
		if !f.Fixable {
			continue
		}
		answer, asked := answers[f.Repo]
		if !asked {
			var err error
			answer, err = Query{Repo: f.Repo}.fixAll(ctx, s, standalone)
			answers[f.Repo], complete = answer, complete && (err == nil || ctx.Err() == nil)
		}
		at := slices.IndexFunc(answer.Fixes, func(fix Fix) bool { return fix.Finding.Key == f.Key })
		if at < 0 {
			continue
		}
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
	return complete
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
