package impact

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const critic = `
-- kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- kit/agents/design-judge.md --
---
name: critic
description: Finds the weak points.
---
You are the critic.
`

func reportOn(t testing.TB, name string, only Use, page question.Page, archives ...string) Report {
	t.Helper()
	var dirs []string
	for _, archive := range archives {
		dirs = append(dirs, testenv.Repo(t, archive))
	}
	s, err := index.Build(t.Context(), index.Options{Sources: dirs})
	if err != nil {
		t.Fatal(err)
	}
	item, err := s.Find(name, "")
	if err != nil {
		t.Fatal(err)
	}
	report, err := Of(s, item.ID, only, page)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantLines(t *testing.T, report Report, want ...string) {
	t.Helper()
	var got []string
	for _, line := range report.Lines.List {
		got = append(got, fmt.Sprintf("%s %s:%d", line.Use, line.Path, line.Line))
	}
	if !slices.Equal(got, want) {
		t.Errorf("lines are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEveryKindOfFileIsSearched(t *testing.T) {
	report := reportOn(t, "kit:critic", "", question.Page{}, critic+`
-- .claude/hooks/after.sh --
[ "$agent" = kit:critic ] && exit 2
-- .claude/settings.json --
{"agent": "kit:critic"}
-- .gitignore --
scratch.json
-- kit/commands/ship.md --
Task(subagent_type: "kit:critic")
-- kit/notes/phases.md --
See agents/design-judge.md.
-- kit/scratch.json --
{"agent": "kit:critic"}
-- kit/skills/plan/SKILL.md --
---
description: Plans.
---
Plan.
-- kit/skills/plan/run --
# A harsh critic helps.
ask --agent 'critic'
ask other:critic
echo critical art-critic critic_count
-- src/main.py --
print("kit:critic")
`)
	wantLines(t, report, "call kit/commands/ship.md:1", "named .claude/hooks/after.sh:1", "named .claude/settings.json:1",
		"named kit/notes/phases.md:1", "named kit/skills/plan/run:2", "named src/main.py:1",
		"namesake kit/skills/plan/run:3", "word kit/skills/plan/run:1",
		"own kit/agents/design-judge.md:5")
	if report.Clear || report.Lines.Elsewhere != 8 {
		t.Errorf("clear is %v with %d lines elsewhere", report.Clear, report.Lines.Elsewhere)
	}
}

func TestTheAllClearNeedsNoLineAndNoUnreadFile(t *testing.T) {
	for more, clear := range map[string]bool{
		"":                                  true,
		"-- kit/notes.md --\nBe critical.":  true,
		"-- kit/notes.md --\nAsk a Critic.": false,
		"-- kit/notes.md --\n调用critic来检查":             false,
		"-- kit/notes.md --\nAsk @agent-critic.":      false,
		"-- kit/notes.md --\nAsk the Design Judge.":   false,
		"-- .claude/settings.json --\n{critic: [oops": false,
	} {
		if report := reportOn(t, "kit:critic", "", question.Page{}, critic+more); report.Clear != clear {
			t.Errorf("with %q, clear is %v", more, report.Clear)
		}
	}
}

func TestAnotherRepositoryCountsByThePrefixAlone(t *testing.T) {
	report := reportOn(t, "kit:critic", Named, question.Page{}, critic, "-- CLAUDE.md --\nWe have a `critic`.\nWe have kit:critic.")
	wantLines(t, report, "named CLAUDE.md:2")
}

func TestLinesArePagedAndMasked(t *testing.T) {
	secret := "ghp_" + strings.Repeat("aB3dE6", 6)
	script := "-- kit/run.sh --\n" + strings.Repeat("TOKEN="+secret+" ask kit:critic\n", 5)
	report := reportOn(t, "kit:critic", Named, question.Page{Offset: 2, Limit: 2}, critic+script)
	wantLines(t, report, "named kit/run.sh:3", "named kit/run.sh:4")
	if text := fmt.Sprint(report.Lines.List); report.Lines.Total != 5 || strings.Contains(text, secret[:20]) {
		t.Errorf("%d lines: %s", report.Lines.Total, text)
	}
}

func TestADoubtfulMentionMayCall(t *testing.T) {
	if use := useOf(&model.Edge{Type: model.Mention, Doubtful: true}); use != MayCall {
		t.Errorf("its use is %s", use)
	}
}

func TestAUserOfThePluginIsSearchedForTheBareNameToo(t *testing.T) {
	const market = "-- .claude-plugin/marketplace.json --\n" +
		`{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"}]}`
	const names = "-- .claude/hooks/%s.sh --\necho 'design-judge'\n"
	user := "-- .claude/settings.json --\n" + `{"enabledPlugins": {"kit@shop": true}}` + "\n" + fmt.Sprintf(names, "user")
	report := reportOn(t, "kit:critic", "", question.Page{}, market+critic, user, fmt.Sprintf(names, "stranger"))
	wantLines(t, report, "named .claude/hooks/user.sh:1", "own kit/agents/design-judge.md:5")
}
