package drafts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func walk(t *testing.T, answers, name, description string) Guide {
	t.Helper()
	guide, err := Walk(answers, name, description)
	if err != nil {
		t.Fatal(err)
	}
	return guide
}

// endings lists every run of answers that starts with some and ends in a starter.
func endings(t *testing.T, answers string) []string {
	t.Helper()
	if walk(t, answers, "", "").Outcome != nil {
		return []string{answers}
	}
	return append(endings(t, answers+"y"), endings(t, answers+"n")...)
}

func TestAnswersLeadToTheirKind(t *testing.T) {
	for answers, want := range map[string]string{
		"yn": ".claude/settings.json", "yy": "plugins/a/hooks/hooks.json", "nyn": "CLAUDE.md", "nyy": ".claude/rules/a.md",
		"nnyn": ".claude/commands/a.md", "nnnyn": ".claude/skills/a/SKILL.md", "nnnnnyny": "plugins/a/agents/a.md",
	} {
		if guide := walk(t, answers, "A", ""); guide.Outcome.Files[0].Path != want || len(guide.Path) != len(answers) {
			t.Errorf("%s gives %+v, want %s", answers, guide, want)
		}
	}
	for _, answers := range []string{"x", "nynn"} {
		if _, err := Walk(answers, "", ""); err == nil {
			t.Errorf("%q was accepted", answers)
		}
	}
}

func TestEveryStarterLoadsWithNoWarning(t *testing.T) {
	for _, c := range []struct{ name, description string }{
		{"", ""},
		{"../My Skill: <b>!", `Posts: "notes" to #news, it's C:\new & [x] {y} 100% NAME`},
		{"发布 说明", "写发布说明 🎉"},
		{"Synced", "Follows @docs/style.md and @team"},
		{"true", "null"},
		{"404", "- a\n---\nmodel: opus\x00\u202e\xff"},
		{strings.Repeat("long-", 40), strings.Repeat("é ", 2000)},
	} {
		for _, answers := range endings(t, "") {
			outcome := walk(t, answers, c.name, c.description).Outcome
			t.Run(fmt.Sprintf("%.10s/%s", c.name, answers), func(t *testing.T) { checkStarter(t, outcome, c.description) })
		}
	}
}

func checkStarter(t *testing.T, outcome *Outcome, description string) {
	t.Helper()
	var archive string
	for _, file := range outcome.Files {
		archive += "-- " + file.Path + " --\n" + file.Text
	}
	snapshot, err := index.Build(t.Context(), index.Options{Sources: []string{testenv.Repo(t, archive)}})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range snapshot.Findings {
		if finding.Severity != model.Note {
			t.Errorf("%s: %s", finding.Rule, finding.Message)
		}
	}
	item := snapshot.ItemAt("repo", outcome.Files[0].Path)
	if item == nil || string(item.Kind) != outcome.Kind || item.Status != model.Active && item.Status != model.Conditional {
		t.Fatalf("got %+v from\n%s", item, archive)
	}
	if item.Choosable() && (len(snapshot.Tests) != 1 || !slices.Contains(snapshot.Tests[0].ExpectIDs, item.ID)) {
		t.Errorf("the tests are %+v in\n%s", snapshot.Tests, archive)
	}
	isPlain := description != "" && len(description) < maxDescription && !strings.Contains(description, "\n")
	if isPlain && item.Kind.Callable() && item.Description != description {
		t.Errorf("the description became %q", item.Description)
	}
}

func TestEveryStarterUsesWhatWasTyped(t *testing.T) {
	for _, answers := range endings(t, "") {
		files := walk(t, answers, "Feed fish", "Twice a day").Outcome.Files
		if !strings.Contains(files[0].Path+files[0].Text, "feed-fish") || !strings.Contains(fmt.Sprint(files), "Twice a day") {
			t.Errorf("%s gives %v", answers, files)
		}
	}
}
