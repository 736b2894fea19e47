package lint

import (
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

var loadingRules = []rule{{
	id: fault.IncompleteAgent, severity: model.Error, title: "An agent lacks its name or description",
	explanation: "Outside a plugin, Claude Code silently skips an agent whose frontmatter does not have both ´name´ and ´description´. " +
		"Add the missing one.",
	failing: agent("description: Reviews a design."),
	passing: agent(criticAgent),
	fix:     fix{"Adds the file's name as a missing ´name´.", addAgentName},
}, {
	id: fault.Misplaced, severity: model.Warning, title: "Claude Code skips a file",
	explanation: "It looks like configuration, but Claude Code does not look there. The usual cases are a skill two folders below " +
		"´skills/´, a loose Markdown file in ´skills/´, and MCP servers inside ´.claude´. The message says where to move it.",
	failing: definition(".claude/skills/team/notes/SKILL.md", describes, "List the commits."),
	passing: skill(describes),
	fix: fix{"Moves a skill, a folder or a file of MCP servers to where it loads, and corrects the paths that lead into " +
		"and out of it.", moveIntoPlace},
}, {
	id: fault.Misnamed, severity: model.Warning, title: "A file's name is nearly one that is read",
	explanation: "Settings, ´.skillatlas.yaml´ and ´.skillatlas.verdicts.yaml´ are found by their exact names. With another ending, " +
		"letter case or spelling, nothing in the file applies. Rename it.",
	failing: file(".claude/setting.json", "{}"),
	passing: settings("{}"),
}, {
	id: fault.NotLoaded, severity: model.Note, title: "A file does not load, perhaps on purpose",
	explanation: "Claude Code passes over this file: an ´AGENTS.md´ beside a ´CLAUDE.md´, a skill inside another skill or in an archive " +
		"folder, or a file that a plugin's manifest leaves out. If it should load, follow the message.",
	failing: file("CLAUDE.md", "Use tabs.") + file("AGENTS.md", "Run the tests."),
	passing: file("CLAUDE.md", "Use tabs.\n@AGENTS.md") + file("AGENTS.md", "Run the tests."),
}, {
	id: fault.FileNameCase, severity: model.Note, title: "SKILL.md is spelt in another letter case",
	explanation: "Users report that ´skill.md´ loads on macOS and Windows but not on Linux, and so not in CI or containers. " +
		"Rename it with ´git mv´.",
	failing: definition(".claude/skills/notes/skill.md", describes, "List the commits."),
	passing: skill(describes),
}, {
	id: fault.RefusedName, severity: model.Error, title: "Claude Code refuses a name",
	explanation: "A name may not hold angle brackets or invisible characters, an agent's may not hold a colon, and ´synced´ and " +
		"´anthropic-skills´ are reserved. Use letters, digits and hyphens.",
	failing: agent("name: team:critic\ndescription: Reviews a design."),
	passing: agent(criticAgent),
}, {
	id: fault.Shadowed, severity: model.Warning, title: "Another item holds this name",
	explanation: "This item never runs. A skill beats a command, a personal skill beats a project's, and a project's agent beats a " +
		"personal one. Rename or delete one of the two.",
	failing: skill(describes) + command("notes", "Tag the commit."),
	passing: skill(describes) + command("release", "Tag the commit."),
}, {
	id: fault.DuplicateName, severity: model.Warning, title: "Two items in one place share a name",
	explanation: "Only one of them answers to the name, and for agents it is arbitrary which. An agent is named by its ´name´ field " +
		"alone, whatever its file and folder. Rename or delete one.",
	failing: agent(criticAgent) + definition(".claude/agents/old/critic.md", criticAgent, "Be harsh."),
	passing: agent(criticAgent),
}, {
	id: fault.ContestedName, severity: model.Note, title: "A plugin's skill and command share a name",
	explanation: "Only one of the two can be reached, and which one is not documented. Merge them, or rename one.",
	failing: kitPlugin + definition("kit/skills/notes/SKILL.md", describes, "List the commits.") +
		file("kit/commands/notes.md", "Tag the commit."),
	passing: kitPlugin + definition("kit/skills/notes/SKILL.md", describes, "List the commits.") +
		file("kit/commands/tag.md", "Tag the commit."),
}}

var settingsRules = []rule{{
	id: fault.InvalidSettings, severity: model.Error, title: "A settings file is rejected",
	explanation: "Settings, hook files and ´.mcp.json´ are strict JSON, without comments or trailing commas. " +
		"One mistake loses the whole file, its deny rules too. In settings, so does a known key with a value of the wrong type, and a " +
		"hook that cannot load under ´PreToolUse´, ´PermissionRequest´ or ´PreSkillShellCommand´. Correct the line.",
	failing: settings(`{"permissions": {"deny": ["Read(.env)",]}}`),
	passing: settings(`{"permissions": {"deny": ["Read(.env)"]}}`),
	fix:     fix{"Drops trailing commas, and mends types and the shapes of hooks.", fixSettings},
}, {
	id: fault.OverwrittenKey, severity: model.Warning, title: "A JSON key is written twice",
	explanation: "JSON keeps only the last value of a key, so a pasted second ´hooks´ or ´deny´ silently replaces the first. Merge them.",
	failing:     settings(`{"permissions": {"deny": ["Read(.env)"], "deny": ["WebFetch"]}}`),
	passing:     settings(`{"permissions": {"deny": ["Read(.env)", "WebFetch"]}}`),
}, {
	id: fault.InvalidManifest, severity: model.Error, title: "A plugin or marketplace manifest is wrong",
	explanation: "The manifest is not JSON, lacks a required key, has a value of the wrong type, or names a path that cannot be used. " +
		"Paths start with ´./´, exist, and stay inside the plugin. One wrong value, such as ´author´ as a string or a folder under " +
		"´agents´, fails the whole plugin; in a marketplace entry it costs only that entry. The message says what fails to load.",
	failing: file("kit/.claude-plugin/plugin.json", `{"name": "kit", "commands": ["extra"]}`) +
		file("kit/extra/tag.md", "Tag the commit."),
	passing: file("kit/.claude-plugin/plugin.json", `{"name": "kit", "commands": ["./extra"]}`) +
		file("kit/extra/tag.md", "Tag the commit."),
	fix: fix{"Drops trailing commas, converts values of the wrong type, adds a missing ´./´, and lists the files of a " +
		"folder under ´agents´.", fixManifest},
}, {
	id: fault.InvalidHook, severity: model.Error, title: "A hook has the wrong shape",
	explanation: "An event holds a list of groups. Each group has a ´hooks´ list of handlers, and each handler has a ´type´ that the " +
		"event supports, with that type's required keys. Anything else never runs. A matcher is one string. In settings, a handler " +
		"is also dropped for a value of the wrong type, such as a ´timeout´ in quotes. The rest of the file still applies.",
	failing: settings(`{"hooks": {"Stop": [{"type": "command", "command": "make test"}]}}`),
	passing: settings(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test"}]}]}}`),
	fix: fix{"In JSON, adds the missing lists, groups and ´type´, joins a list of matchers, and takes numbers out of " +
		"quotes. A hook with another program's filter is left to you.", fixHookShapes},
}, {
	id: fault.InvalidServer, severity: model.Error, title: "An MCP server is skipped",
	explanation: "A local server needs a ´command´. A remote one needs both a ´url´ and a ´type´. A project's ´.mcp.json´ holds them " +
		"under ´mcpServers´; only a plugin's may leave that out. Add the missing key.",
	failing: file(".mcp.json", `{"mcpServers": {"docs": {"url": "https://mcp.example.com"}}}`),
	passing: file(".mcp.json", `{"mcpServers": {"docs": {"type": "http", "url": "https://mcp.example.com"}}}`),
	fix:     fix{"Adds the missing ´type´ of a remote server.", addServerType},
}}
