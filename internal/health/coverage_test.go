package health

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

func skill(folder, name, body string) string {
	return fmt.Sprintf("-- %s/skills/%s/SKILL.md --\n---\nname: %[2]s\ndescription: Does %[2]s.\n---\n%s\n", folder, name, body)
}

func TestTheTableShowsGapsAndDriftForTheAssistantsInUse(t *testing.T) {
	dir := t.TempDir()
	err := disk.ExtractTxtar(dir, skill(".claude", "same", "One.")+skill(".agents", "same", "One.")+
		skill(".claude", "drift", "One.")+skill(".agents", "drift", "Quite another text.")+
		skill(".claude", "files", "One.")+skill(".agents", "files", "One.")+"-- .agents/skills/files/run.sh --\nls\n"+
		skill(".agents", "linked", "One.")+"-- .claude/skills/linked -> ../../.agents/skills/linked --\n"+
		skill(".claude", "legacy", "One.")+skill(".codex", "legacy", "One.")+
		skill(".agents", "packed", "One.")+skill("kit", "packed", "One.")+"-- kit/.claude-plugin/plugin.json --\n{\"name\": \"kit\"}\n"+
		skill("web/.claude", "same", "Two.")+skill("fixtures/app/.gemini", "sample", "One.")+skill("samples", "loose", "One."))
	if err != nil {
		t.Fatal(err)
	}
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
	if err != nil {
		t.Fatal(err)
	}
	table, err := CoverageQuery{}.Answer(t.Context(), s)
	if err != nil || !slices.Equal(table.Assistants, []string{model.ClaudeCode, model.Codex}) {
		t.Fatalf("assistants = %v, %v", table.Assistants, err)
	}
	var got []string
	for _, row := range table.Rows {
		line := row.Root + " " + row.Name
		for _, cell := range row.Cells {
			line += " |"
			for _, find := range cell.Found {
				line += fmt.Sprintf(" %s %d", find.Folder, find.Version)
			}
		}
		if got = append(got, line); row.Drifted && row.Family == "" {
			t.Errorf("%s has drifted, and has no family to show how", row.Name)
		}
	}
	want := []string{". drift | .claude 2 | .agents 1", ". files | .claude 2 | .agents 1", "web same | .claude 1 |",
		". legacy | .claude 1 | .codex 1", ". linked | .claude 1 | .agents 1",
		". packed | plugin kit 1 | .agents 1", ". same | .claude 1 | .agents 1"}
	if !slices.Equal(got, want) {
		t.Errorf("rows = %q, want %q", got, want)
	}
	for state, want := range map[string]int{Gap: 1, Drifted: 2} {
		if picked, _ := (CoverageQuery{Repo: table.Repo, State: state}).Answer(t.Context(), s); picked.Total != want {
			t.Errorf("%s picks %d rows, want %d", state, picked.Total, want)
		}
	}
	if _, err := (CoverageQuery{Repo: "other"}).Answer(t.Context(), s); !errors.Is(err, question.ErrNotFound) {
		t.Errorf("an unknown repository gives %v", err)
	}
}
