package lint

import (
	"strings"
	"testing"
)

func TestNamesAndPathsInPlugins(t *testing.T) {
	kitHook := func(matcher, command string) string {
		return strings.Replace(hook("PreToolUse", matcher, command), ".claude/settings.json", "kit/hooks/hooks.json", 1)
	}
	kitSkill := func(body string) string { return definition("kit/skills/notes/SKILL.md", describes, body) }
	common := file("common/a.sh", "#!/bin/sh")
	submodule := file(".gitmodules", "[submodule \"v\"]\npath = vendor")
	inPlace := strings.NewReplacer("-- kit/", "-- .claude/skills/kit/", "-- common/", "-- .claude/skills/common/").Replace
	for name, c := range map[string]struct{ example, want string }{
		"a bare server in a matcher": {vaultInKit + kitHook("mcp__vault__.*", "true"), "bare-server-name"},
		"both names of a server":     {vaultInKit + examplePluginCommand("\nallowed-tools: mcp__vault__a, mcp__plugin_kit_vault__a", "Go."), ""},
		"someone else's server":      {vaultInKit + examplePluginCommand("\nallowed-tools: mcp__db__a", "Go."), ""},
		"an agent in a sentence":     {criticInKit + examplePluginCommand("", "Use the critic agent."), ""},
		"a built-in's name": {kitPlugin + definition("kit/agents/explore.md", describes, "Look.") +
			examplePluginCommand("", `Call the Agent tool with subagent_type: "explore".`), ""},
		"a hook that climbs out":            {kitPlugin + common + kitHook("Bash", `sh \"${CLAUDE_PLUGIN_ROOT}\"/../common/a.sh`), "leaves-plugin"},
		"a fence that climbs out":           {kitPlugin + common + kitSkill("´´´\nsh ${CLAUDE_SKILL_DIR}/../../../common/a.sh\n´´´"), "leaves-plugin"},
		"a climb that stays inside":         {kitPlugin + file("kit/a.md", "") + kitSkill("Read ${CLAUDE_SKILL_DIR}/../../a.md."), ""},
		"an ellipsis":                       {kitPlugin + kitSkill("Write paths as ´${CLAUDE_PLUGIN_ROOT}/...´."), ""},
		"a module with the plugin's prefix": {kitPlugin + kitSkill("Use ´kit:sqlite´."), "external-target"},
		"a climb to nothing":                {kitPlugin + kitSkill("Read ${CLAUDE_PLUGIN_ROOT}/../a.md."), "broken-link"},
		"a plugin that is not copied":       {inPlace(kitPlugin + common + kitSkill("Run ${CLAUDE_PLUGIN_ROOT}/../common/a.sh")), ""},
		"a script in a submodule":           {submodule + hook("Stop", "", `\"$CLAUDE_PROJECT_DIR\"/vendor/a.sh`), ""},
		"a script beside a submodule":       {submodule + hook("Stop", "", `\"$CLAUDE_PROJECT_DIR\"/vendors/a.sh`), "missing-script"},
		"an import from a submodule":        {submodule + file("CLAUDE.md", "Follow @vendor/style.md"), ""},
	} {
		var got []string
		for _, f := range Run(input(t, c.example)) {
			got = append(got, f.Rule)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", name, got, c.want)
		}
	}
}
