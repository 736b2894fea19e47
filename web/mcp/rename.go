package mcp

import (
	"context"
	"fmt"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// longestRenamePatch is the most bytes of a patch that are returned. For a longer one the assistant runs the command.
const longestRenamePatch = 20_000

type renameInput struct {
	ItemSelector
	To string `json:"to" jsonschema:"the new name"`
}

type renameOutput struct {
	Objections []string `json:"objections,omitempty" jsonschema:"why there is no patch"`
	Cautions   []string `json:"cautions,omitempty" jsonschema:"tell the user before applying it"`
	Command    string   `json:"command,omitempty" jsonschema:"applies the patch, and lists every line that it leaves"`
	Patch      string   `json:"patch,omitempty" jsonschema:"for git apply; left out if it is long or would hold a secret"`
	Files      int      `json:"files"`
	LeftTotal  int      `json:"left_total"`
	Left       []string `json:"left,omitempty" jsonschema:"the first lines that keep the old name, the doubtful ones first"`
	Elsewhere  []string `json:"elsewhere,omitempty" jsonschema:"the first lines that other repositories must change"`
	Unsearched []string `json:"unsearched,omitempty"`
}

func (t toolHandlers) getRename(ctx context.Context, in renameInput) (renameOutput, error) {
	query, err := edit.RenameByName(t.Snapshot, in.Item, in.To, in.Repo)
	if err != nil {
		return renameOutput{}, err
	}
	rename, err := query.Answer(ctx, t.Snapshot)
	out := renameOutput{
		Objections: mapSlice(truncateToDefaultLimit(rename.Objections), edit.Remark.String),
		Cautions:   mapSlice(rename.Cautions, edit.Remark.String),
		Command:    rename.Command, Files: rename.Files, LeftTotal: len(rename.Left),
		Left: mapSlice(truncateToDefaultLimit(rename.Left), func(line edit.LeftLine) string {
			return fmt.Sprintf("%s:%d: %s", line.Path, line.Line.Line, line.Why.Title())
		}),
		Elsewhere: mapSlice(truncateToDefaultLimit(rename.Elsewhere), func(line impact.Line) string {
			return fmt.Sprintf("%s/%s:%d", line.Repo, line.Path, line.Line)
		}),
		Unsearched: mapSlice(truncateToDefaultLimit(rename.Unsearched), func(file model.Unread) string {
			return file.Path + ": " + file.Reason
		}),
	}
	if rename.Applies && len(rename.Diff) <= longestRenamePatch {
		out.Patch = rename.Diff
	}
	return out, err
}
