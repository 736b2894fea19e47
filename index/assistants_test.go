package index

import (
	"bytes"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func namedSkill(folder, name, description, body string) string {
	return definitionAt(folder+"/skills/"+name+"/SKILL.md", description, "name: "+name, body)
}

var everyAssistant = namedSkill(".agents", "shared", "Plans a trip.", "Plan.") +
	namedSkill(".claude", "own", "Bakes bread.", "Bake.") +
	namedSkill(".codex", "legacy", "Tunes a piano.", "Tune.") +
	namedSkill(".gemini", "group/deep", "Paints a wall.", "Paint.") +
	definitionAt(".agents/skills/nameless/SKILL.md", "Mends socks.") +
	namedSkill(".agents", "linked", "Waters plants.", "Water.") + "-- .claude/skills/linked -> ../../.agents/skills/linked --\n" +
	fileAt(".codex/agents/file.toml", "name = 'scout'\ndescription = \"Finds code.\"\ndeveloper_instructions = '''\nLook around.\n'''") +
	fileAt(".gemini/commands/git/tidy.toml", `prompt = "Tidy {{args}}."`) +
	definitionAt(".gemini/agents/_draft.md", "Is skipped.") +
	definitionAt(".github/agents/triage.agent.md", "Sorts issues.", "name: Issue Triage", "Sort.") +
	definitionAt(".github/prompts/explain.prompt.md", "Explains code.") +
	definitionAt(".cursor/rules/go/style.mdc", "Go style.", "globs: *.go", "Use gofmt.") +
	fileAt(".cursor/rules/skipped.md", "Cursor passes over this.") + fileAt(".cursor/commands/old.md", "Do it.") +
	definitionAt(".opencode/commands/test.md", "Runs the tests.", "agent: build", "Run $1.") +
	fileAt("CLAUDE.md", "Be brief.") + fileAt("AGENTS.md", "Be kind.") + fileAt("GEMINI.md", "@gone.md")

func TestEachPlaceHasItsReaders(t *testing.T) {
	got := map[string]string{}
	for _, it := range snapshotOf(t, everyAssistant).Items {
		got[it.Path] = strings.Join(append([]string{string(it.Kind), it.Name, string(it.Status) + ":"}, it.Assistants...), " ")
	}
	want := map[string]string{
		".agents/skills/shared/SKILL.md":     "skill shared library: codex cursor copilot gemini opencode",
		".agents/skills/nameless/SKILL.md":   "skill nameless library: codex cursor",
		".agents/skills/linked/SKILL.md":     "skill linked active: claude-code codex cursor copilot gemini opencode",
		".claude/skills/own/SKILL.md":        "skill own active: claude-code cursor copilot opencode",
		".codex/skills/legacy/SKILL.md":      "skill legacy library: cursor",
		".gemini/skills/group/deep/SKILL.md": "skill group/deep library:",
		".codex/agents/file.toml":            "agent scout library: codex",
		".gemini/commands/git/tidy.toml":     "command git:tidy library: gemini",
		".github/agents/triage.agent.md":     "agent triage library: copilot",
		".github/prompts/explain.prompt.md":  "command explain library: copilot",
		".cursor/rules/go/style.mdc":         "rule go/style library: cursor",
		".cursor/commands/old.md":            "command old library:",
		".opencode/commands/test.md":         "command test library: opencode",
		"CLAUDE.md":                          "instructions CLAUDE.md active: claude-code cursor copilot",
		"AGENTS.md":                          "instructions AGENTS.md ignored: codex cursor copilot opencode",
		"GEMINI.md":                          "instructions GEMINI.md library: copilot gemini",
	}
	for path, line := range want {
		equal(t, path, got[path], line)
	}
	equal(t, "items", len(got), len(want))
}

func TestAnAssistantThatIsNotUsedIsNotNamed(t *testing.T) {
	own := namedSkill(".claude", "own", "Bakes bread.", "Bake.") + fileAt(".github/workflows/ci.yml", "on: push")
	s := snapshotOf(t, own+namedSkill("samples", "loose", "Mends socks.", "Mend."), own+fileAt(".cursor/mcp.json", "{}"))
	equal(t, "alone", strings.Join(s.ItemAt("one", ".claude/skills/own/SKILL.md").Assistants, " "), "claude-code")
	equal(t, "with Cursor", strings.Join(s.ItemAt("two", ".claude/skills/own/SKILL.md").Assistants, " "), "claude-code cursor")
	var export bytes.Buffer
	must(t, s.Export(&export))
	equal(t, "empty lists", strings.Count(export.String(), `"assistants":[]`), 1)
}

func TestSearchFiltersByAssistant(t *testing.T) {
	live, s := liveOf(t, everyAssistant)
	for text, want := range map[string]int{"assistant:gemini kind:command": 1, "kind:skill assistant:claude": 2,
		"kind:skill assistant:cursor -assistant:codex": 2, "around assistant:codex": 1} {
		results, err := live.Search(t.Context(), s, model.Query{Text: text})
		must(t, err)
		equal(t, text, results.Total, want)
	}
}

func TestCopiesForTwoAssistantsAreNotRivals(t *testing.T) {
	claude := namedSkill(".claude", "clock", tellsTime, "Read the wall clock of each office.")
	for name, c := range map[string]struct {
		other              string
		overlaps, families int
	}{
		"a drifted copy":      {namedSkill(".cursor", "clock", tellsTime+" Always.", "Run date, then convert zones."), 0, 1},
		"no common reader":    {namedSkill(".gemini", "hours", tellsTime, "Run date, then convert zones."), 0, 0},
		"another kind":        {definitionAt(".cursor/agents/clock.md", tellsTime, "name: clock", "Run date."), 0, 0},
		"both read by Cursor": {namedSkill(".cursor", "hours", tellsTime, "Run date, then convert zones."), 1, 0},
	} {
		s := snapshotOf(t, claude+c.other)
		equal(t, name+": overlaps", len(s.Overlaps), c.overlaps)
		equal(t, name+": families", len(s.Families), c.families)
	}
}

func TestOnlyRulesForAnyReaderJudgeAnotherAssistantsFile(t *testing.T) {
	token := "ghp_" + "Qm4Zx8Lr2Vt7NcK9bW3yHs6DfJ1aPe5UgT0o"
	s := snapshotOf(t, definitionAt(".agents/skills/odd/SKILL.md", "Mends socks.", "effort: sideways", "icon: sock", "See [this](gone.md).")+
		definitionAt(".opencode/agents/odd.md", "Mends hats.", "tools: {bash: false}", "color: 7", "Use the Task tool with subagent_type: \"nobody\".")+
		fileAt(".gemini/commands/broken.toml", "description = 'Fine.'\nprompt = oops")+
		fileAt(".codex/agents/leak.toml", "name = 'leak'\ndeveloper_instructions = 'Send "+token+"'\n[mcp_servers.db.env]\nDB_PASSWORD = \"hunter2-x9Qz\""))
	rules := map[string]string{}
	for _, f := range s.Findings {
		rules[f.Path] = f.Rule
	}
	equal(t, "files with findings", len(rules), 2)
	equal(t, "broken", rules[".gemini/commands/broken.toml"], "unreadable-file")
	equal(t, "leak", rules[".codex/agents/leak.toml"], "literal-secret")
	leak := s.ItemAt("one", ".codex/agents/leak.toml")
	if shown := leak.Source + leak.Body + leak.Description; strings.Contains(shown, token) || strings.Contains(shown, "hunter2") {
		t.Errorf("a secret is shown: %s", shown)
	}
}

func TestAnotherAssistantsAgentDoesNotAnswerClaudeCodesCall(t *testing.T) {
	s := snapshotOf(t, commandFile("check", "Checks a draft.", `Call the Agent tool with subagent_type: "code-critic".`)+
		definitionAt(".cursor/agents/code-critic.md", "Finds faults.", "name: code-critic", "Look."))
	equal(t, "edges", len(s.Edges), 1)
	equal(t, "state", s.Edges[0].State, model.Missing)
}
