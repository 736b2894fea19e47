package lint

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

// expectRule checks, for each example, whether a rule reports it.
func expectRule(t *testing.T, id string, examples map[string]bool) {
	t.Helper()
	for example, want := range examples {
		findings := Run(input(t, example))
		if slices.ContainsFunc(findings, func(f model.Finding) bool { return f.Rule == id }) != want {
			t.Errorf("%s should be %v for\n%sgot %+v", id, want, example, findings)
		}
	}
}

func TestNoWorkingTool(t *testing.T) {
	with := func(tools string) string { return agent(criticAgent + "\ntools: " + tools) }
	expectRule(t, "no-working-tool", map[string]bool{
		with("Raed, git"): true,
		with("Bash(git *)\ndisallowedTools: Bash(rm *)"):          true,
		with("AskUserQuestion"):                                   true,
		with("AskUserQuestion") + settings(`{"agent": "critic"}`): false,
		with("read, Grep"):                                        false,
		with("Teleport"):                                          false,
		with("mcp__docs__search"):                                 false,
		with("[]"):                                                false,
		with("read\nmemory: project"):                             false,
		definition("agents/critic.md", criticAgent+"\ntools: codebase", ""): false,
	})
}

func TestLacksTool(t *testing.T) {
	told := func(tools, body string) string {
		return definition(".claude/agents/critic.md", criticAgent+"\ntools: "+tools, body)
	}
	expectRule(t, "lacks-tool", map[string]bool{
		told("Read", "1. Run ´git diff´."):                                   true,
		told("Read, Write\ndisallowedTools: Write", "- Create ´docs/a.md´."): true,
		told("Read, Bash", "Write the page to ´docs/a.md´."):                 false,
		told("Read, mcp__files__put", "Write the page to ´docs/a.md´."):      false,
		told("Read", "Never write to ´docs/a.md´."):                          false,
		told("Read", "´´´\nRun ´git diff´.\n´´´"):                            false,
	})
}

func TestForkedSkillCannotAsk(t *testing.T) {
	expectRule(t, "withheld-tool", map[string]bool{
		definition(notesSkill, describes+"\ncontext: fork", "Use AskUserQuestion."):        true,
		skill(describes + "\ncontext: fork\nallowed-tools: AskUserQuestion"):               true,
		definition(notesSkill, describes+"\ncontext: fork", "Do not use AskUserQuestion."): false,
		skillSaying("Use AskUserQuestion."):                                                false,
	})
}
