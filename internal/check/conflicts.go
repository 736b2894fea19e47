package check

import (
	"cmp"
	"fmt"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// conflictsAsFindings turns each conflict between two descriptions in one repository into a finding of severity "note", and also returns
// the matching overlaps. The messages omit any language model's verdict, so that a baseline matches whether or not verdicts exist.
func conflictsAsFindings(snapshot *index.Snapshot) (notes []model.Finding, overlaps []model.Overlap) {
	for _, o := range snapshot.Overlaps {
		if o.Level != model.Conflict || o.Scope == model.Across || o.Dismissed != "" {
			continue
		}
		a, b := overlapItemsSortedByPath(snapshot, o)
		notes, overlaps = append(notes, model.Finding{
			Rule: ConflictRule, Severity: model.Note, Repo: a.Repo, Path: a.Path, Line: a.KeyLine("description"), Item: a.ID,
			Subject: b.Path, Message: "The " + formatConflictMessage(a, b, o.Scope, "may compete"),
		}), append(overlaps, o)
	}
	model.SetFindingKeys(notes)
	return notes, overlaps
}

func overlapItemsSortedByPath(snapshot *index.Snapshot, o model.Overlap) (a, b *model.Item) {
	a, b = snapshot.Item(o.A), snapshot.Item(o.B)
	if b.Path < a.Path {
		return b, a
	}
	return a, b
}

func formatConflictMessage(a, b *model.Item, scope model.Scope, verb string) string {
	where := b.Path
	if b.Repo != a.Repo {
		where += " in " + b.Repo
	}
	text := fmt.Sprintf("%s %s %s for the same requests as the %s %s (%s)", a.Kind, a.Name, verb, b.Kind, b.Name, where)
	if scope == model.SameRepo {
		text += ", if loaded together"
	}
	return text + "."
}

// describeConflict rewrites a conflict's message. It quotes the verdict if there is one, and otherwise calls the conflict possible.
func describeConflict(note *LocatedFinding, snapshot *index.Snapshot, o model.Overlap) {
	a, b := overlapItemsSortedByPath(snapshot, o)
	note.Judged = o.Judged
	if o.Judged != nil {
		note.Message = fmt.Sprintf("The %s Judged by %s: %s", formatConflictMessage(a, b, o.Scope, "competes"),
			cmp.Or(o.Judged.By, "an unnamed judge"), o.Judged.Reason)
		return
	}
	note.Message, note.JudgeWith = "A possible conflict: the "+formatConflictMessage(a, b, o.Scope, "may compete"), rivals.JudgeCommand(a, b)
}
