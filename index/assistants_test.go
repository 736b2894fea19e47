package index_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func namedSkill(folder, name, description, body string) string {
	return testenv.Definition(folder+"/skills/"+name+"/SKILL.md", description, "name: "+name, body)
}

var everyAssistant = namedSkill(".agents", "shared", "Plans a trip.", "Plan.") +
	namedSkill(".claude", "own", "Bakes bread.", "Bake.") +
	namedSkill(".codex", "legacy", "Tunes a piano.", "Tune.") +
	namedSkill(".gemini", "group/deep", "Paints a wall.", "Paint.") +
	testenv.Definition(".agents/skills/nameless/SKILL.md", "Mends socks.") +
	namedSkill(".agents", "linked", "Waters plants.", "Water.") + "-- .claude/skills/linked -> ../../.agents/skills/linked --\n" +
	testenv.File(".codex/agents/file.toml", "name = 'scout'\ndescription = \"Finds code.\"\ndeveloper_instructions = '''\nLook around.\n'''") +
	testenv.File(".gemini/commands/git/tidy.toml", `prompt = "Tidy {{args}}."`) +
	testenv.Definition(".gemini/agents/_draft.md", "Is skipped.") +
	testenv.Definition(".github/agents/triage.agent.md", "Sorts issues.", "name: Issue Triage", "Sort.") +
	testenv.Definition(".github/prompts/explain.prompt.md", "Explains code.") +
	testenv.Definition(".cursor/rules/go/style.mdc", "Go style.", "globs: *.go", "Use gofmt.") +
	testenv.File(".cursor/rules/skipped.md", "Cursor passes over this.") + testenv.File(".cursor/commands/old.md", "Do it.") +
	testenv.Definition(".opencode/agent/team/scribe.md", "Writes pages.") +
	testenv.Definition(".opencode/agents/copied.md", "Reads pages.", "tools: Read", "Read.") +
	testenv.Definition(".opencode/commands/test.md", "Runs the tests.", "agent: build", "Run $1.") +
	testenv.File("CLAUDE.md", "Be brief.") + testenv.File("AGENTS.md", "Be kind.") + testenv.File("GEMINI.md", "@gone.md")

func TestEachPlaceHasItsReaders(t *testing.T) {
	got := map[string]string{}
	for _, it := range indextest.Snapshot(t, everyAssistant).Items {
		got[it.Path] = strings.Join(append([]string{string(it.Kind), it.Name, string(it.Status) + ":"}, it.Assistants...), " ")
	}
	want := map[string]string{
		".agents/skills/shared/SKILL.md":     "skill shared library: codex cursor copilot gemini opencode",
		".agents/skills/nameless/SKILL.md":   "skill nameless library: codex cursor",
		".agents/skills/linked/SKILL.md":     "skill linked active: claude-code codex cursor copilot gemini opencode",
		".claude/skills/own/SKILL.md":        "skill own active: claude-code cursor copilot opencode",
		".codex/skills/legacy/SKILL.md":      "skill legacy library: codex cursor",
		".gemini/skills/group/deep/SKILL.md": "skill group/deep library:",
		".codex/agents/file.toml":            "agent scout library: codex",
		".gemini/commands/git/tidy.toml":     "command git:tidy library: gemini",
		".github/agents/triage.agent.md":     "agent triage library: copilot",
		".github/prompts/explain.prompt.md":  "command explain library: copilot",
		".cursor/rules/go/style.mdc":         "rule go/style library: cursor",
		".cursor/commands/old.md":            "command old library:",
		".opencode/commands/test.md":         "command test library: opencode",
		".opencode/agent/team/scribe.md":     "agent scribe library: opencode",
		".opencode/agents/copied.md":         "agent copied library:",
		"CLAUDE.md":                          "instructions CLAUDE.md active: claude-code cursor copilot",
		"AGENTS.md":                          "instructions AGENTS.md ignored: codex cursor copilot opencode",
		"GEMINI.md":                          "instructions GEMINI.md library: copilot gemini",
	}
	for path, line := range want {
		testenv.Equal(t, path, got[path], line)
	}
	testenv.Equal(t, "items", len(got), len(want))
}

func TestAnAssistantThatIsNotUsedIsNotNamed(t *testing.T) {
	own := namedSkill(".claude", "own", "Bakes bread.", "Bake.") + testenv.File(".github/workflows/ci.yml", "on: push")
	s := indextest.Snapshot(t, own+namedSkill("samples", "loose", "Mends socks.", "Mend."), own+testenv.File(".cursor/mcp.json", "{}"))
	testenv.Equal(t, "alone", strings.Join(s.ItemAt("one", ".claude/skills/own/SKILL.md").Assistants, " "), "claude-code")
	testenv.Equal(t, "with Cursor", strings.Join(s.ItemAt("two", ".claude/skills/own/SKILL.md").Assistants, " "), "claude-code cursor")
	var export bytes.Buffer
	testenv.Must(t, s.Export(&export))
	testenv.Equal(t, "empty lists", strings.Count(export.String(), `"assistants":[]`), 1)
}

func TestSearchFiltersByAssistant(t *testing.T) {
	_, s := indextest.Live(t, everyAssistant)
	for text, want := range map[string]int{"assistant:gemini kind:command": 1, "kind:skill assistant:claude": 2,
		"kind:skill assistant:cursor -assistant:codex": 1, "around assistant:codex": 1} {
		results, err := s.Search(t.Context(), index.SearchQuery{Text: text})
		testenv.Must(t, err)
		testenv.Equal(t, text, results.Total, want)
	}
}

func TestCopiesForTwoAssistantsAreNotRivals(t *testing.T) {
	claude := namedSkill(".claude", "clock", testenv.TellsTime, "Read the wall clock of each office.")
	for name, c := range map[string]struct {
		other              string
		overlaps, families int
	}{
		"a drifted copy":      {namedSkill(".cursor", "clock", testenv.TellsTime+" Always.", "Run date, then convert zones."), 0, 1},
		"no common reader":    {namedSkill(".gemini", "hours", testenv.TellsTime, "Run date, then convert zones."), 0, 0},
		"another kind":        {testenv.Definition(".cursor/agents/clock.md", testenv.TellsTime, "name: clock", "Run date."), 0, 0},
		"both read by Cursor": {namedSkill(".cursor", "hours", testenv.TellsTime, "Run date, then convert zones."), 1, 0},
	} {
		s := indextest.Snapshot(t, claude+c.other)
		testenv.Equal(t, name+": overlaps", len(s.Overlaps), c.overlaps)
		testenv.Equal(t, name+": families", len(s.Families), c.families)
	}
}

func TestOnlyRulesForAnyReaderJudgeAnotherAssistantsFile(t *testing.T) {
	token := "ghp_" + "Qm4Zx8Lr2Vt7NcK9bW3yHs6DfJ1aPe5UgT0o"
	s := indextest.Snapshot(t, testenv.Definition(".agents/skills/odd/SKILL.md", "Mends socks.", "effort: sideways", "icon: sock", "See [this](gone.md).")+
		testenv.Definition(".opencode/agents/odd.md", "Mends hats.", "tools: {bash: false}", "color: 7", "Use the Task tool with subagent_type: \"nobody\".")+
		testenv.File(".gemini/commands/broken.toml", "description = 'Fine.'\nprompt = oops")+
		testenv.File(".codex/agents/leak.toml", "name = 'leak'\ndeveloper_instructions = 'Send "+token+"'\n[mcp_servers.db.env]\nDB_PASSWORD = \"hunter2-x9Qz\""))
	rules := map[string]string{}
	for _, f := range s.Findings {
		rules[f.Path] = f.Rule
	}
	testenv.Equal(t, "files with findings", len(rules), 2)
	testenv.Equal(t, "broken", rules[".gemini/commands/broken.toml"], "unreadable-file")
	testenv.Equal(t, "leak", rules[".codex/agents/leak.toml"], "literal-secret")
	leak := s.ItemAt("one", ".codex/agents/leak.toml")
	if shown := leak.Source + leak.Body + leak.Description; strings.Contains(shown, token) || strings.Contains(shown, "hunter2") {
		t.Errorf("a secret is shown: %s", shown)
	}
}

func TestAnotherAssistantsAgentDoesNotAnswerClaudeCodesCall(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Command("check", "Checks a draft.", `Call the Agent tool with subagent_type: "code-critic".`)+
		testenv.Definition(".cursor/agents/code-critic.md", "Finds faults.", "name: code-critic", "Look."))
	testenv.Equal(t, "edges", len(s.Edges), 1)
	testenv.Equal(t, "state", s.Edges[0].State, model.Missing)
}
