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
