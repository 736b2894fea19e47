package check

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/report"
)

// conflicts turns the conflicts within each repository into notes.
func conflicts(snapshot *index.Snapshot) []model.Finding {
	var notes []model.Finding
	for _, o := range snapshot.Overlaps {
		if o.Level != model.Conflict || o.Scope == model.Across || o.Dismissed != "" {
			continue
		}
		a, b := snapshot.Item(o.A), snapshot.Item(o.B)
		if b.Path < a.Path {
			a, b = b, a
		}
		message := fmt.Sprintf("The %s %s may compete for the same requests as the %s %s (%s)", a.Kind, a.Name, b.Kind, b.Name, b.Path)
		if o.Scope == model.SameRepo {
			message += ", if loaded together"
		}
		notes = append(notes, model.Finding{
			Rule: report.ConflictRule, Severity: model.Note, Repo: a.Repo, Path: a.Path, Line: a.KeyLine("description"), Item: a.ID,
			Subject: b.Path, Message: message + ".",
		})
	}
	model.SetFindingKeys(notes)
	return notes
}
