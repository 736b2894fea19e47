package vocab

import "github.com/skillatlas/skillatlas/index/model"

// Field documents one frontmatter key for one kind.
type Field struct {
	Key     string `json:"key"`
	Type    string `json:"type"`
	Default string `json:"default,omitempty"`
	Meaning string `json:"meaning"`
	// Values lists what an enumerated field accepts.
	Values Names `json:"values,omitempty"`
	// NotInPlugins is true for an agent's frontmatter field that Claude Code ignores when the agent comes from a plugin.
	NotInPlugins bool `json:"notInPlugins,omitempty"`
}

var efforts = splitNames("low medium high xhigh max")

var commandFields = []Field{
	{Key: "description", Type: "text", Default: "first line of the body", Meaning: "What Claude reads when it chooses."},
	{Key: "when_to_use", Type: "text", Meaning: "Added to the description in Claude's listing."},
	{Key: "argument-hint", Type: "text", Meaning: "Shown beside the name in the / menu."},
	{Key: "arguments", Type: "list", Meaning: "Names for the positional arguments."},
	{Key: "disable-model-invocation", Type: "true or false", Default: "false",
		Meaning: "Only a person can start it, and no agent can preload it."},
	{Key: "user-invocable", Type: "true or false", Default: "true", Meaning: "False takes it out of the / menu."},
	{Key: "allowed-tools", Type: "list", Meaning: "Pre-approves these tools for the turn. It restricts nothing."},
	{Key: "disallowed-tools", Type: "list", Meaning: "Removes these tools until the next message."},
	{Key: "model", Type: "alias or id", Default: "the session's", Meaning: "The model for the rest of the turn, or for the fork."},
	{Key: "effort", Type: "choice", Default: "the session's", Meaning: "How hard the model reasons.", Values: efforts},
	{Key: "context", Type: "choice", Default: "inline", Meaning: "Fork runs the body as the task of a fresh agent.",
		Values: splitNames("fork")},
	{Key: "agent", Type: "name", Default: "general-purpose", Meaning: "The agent that runs the fork. Needs context: fork."},
	{Key: "background", Type: "true or false", Default: "true", Meaning: "False waits for the fork's result. Needs context: fork."},
	{Key: "hooks", Type: "map", Meaning: "Hooks that stay on from its first use to the end of the session."},
	{Key: "shell", Type: "choice", Default: "bash", Meaning: "Runs the commands embedded in the body.", Values: splitNames("bash powershell")},
	{Key: "metadata", Type: "map", Meaning: "Accepted, with no effect."},
	{Key: "license", Type: "text", Meaning: "Accepted, with no effect."},
	{Key: "compatibility", Type: "text", Meaning: "Accepted, with no effect."},
}

var fields = map[model.Kind][]Field{
	model.Command: commandFields,
	model.Skill: append([]Field{
		{Key: "name", Type: "text", Default: "the folder's name", Meaning: "A second name. The folder's name always works too."},
		{Key: "paths", Type: "list", Meaning: "Offered to Claude only while matching files are in play."},
	}, commandFields...),
	model.Agent: {
		{Key: "name", Type: "text", Default: "required", Meaning: "Its only name. The file's name plays no part."},
		{Key: "description", Type: "text", Default: "required", Meaning: "What Claude reads when it delegates."},
		{Key: "tools", Type: "list", Default: "all", Meaning: "The only tools that it has."},
		{Key: "disallowedTools", Type: "list", Meaning: "Removes whole tools, even when written with a specifier."},
		{Key: "model", Type: "alias or id", Default: "the parent's", Meaning: "The model for its whole run."},
		{Key: "effort", Type: "choice", Default: "the session's", Meaning: "How hard the model reasons.", Values: efforts},
		{Key: "permissionMode", Type: "choice", Default: "the parent's", Meaning: "How it asks for permission.", NotInPlugins: true,
			Values: permissionModes},
		{Key: "maxTurns", Type: "number", Meaning: "Stops it after this many turns."},
		{Key: "skills", Type: "list", Meaning: "Skills whose whole bodies it starts with. Not an access list."},
		{Key: "mcpServers", Type: "list", Meaning: "MCP servers, named or defined in place.", NotInPlugins: true},
		{Key: "hooks", Type: "map", Meaning: "Hooks that are on only while it runs.", NotInPlugins: true},
		{Key: "memory", Type: "choice", Meaning: "A folder that it keeps between conversations.", Values: splitNames("user project local")},
		{Key: "background", Type: "true or false", Meaning: "True always runs it in the background."},
		{Key: "isolation", Type: "choice", Meaning: "Runs it in a temporary git worktree.", Values: splitNames("worktree")},
		{Key: "color", Type: "choice", Meaning: "Its colour in the terminal.",
			Values: splitNames("red blue green yellow purple orange pink cyan")},
		{Key: "initialPrompt", Type: "text", Meaning: "The first turn, when it runs as the main agent.", NotInPlugins: true},
		{Key: "omitClaudeMd", Type: "true or false", Default: "false", Meaning: "Starts it without the CLAUDE.md files."},
		{Key: "autoCompactWindow", Type: "number", Meaning: "Compacts its context earlier; 100000 or more."},
		{Key: "experimental", Type: "map", Meaning: "Holds cacheTtl, the life of its prompt cache: 5m or 1h."},
	},
	model.Rule: {
		{Key: "paths", Type: "list", Meaning: "Loads only once a matching file is touched."},
	},
	model.OutputStyle: {
		{Key: "name", Type: "text", Default: "the file's name", Meaning: "Its name in the menu."},
		{Key: "description", Type: "text", Meaning: "Shown in the menu."},
		{Key: "keep-coding-instructions", Type: "true or false", Default: "false", Meaning: "Keeps the coding part of the system prompt."},
		{Key: "force-for-plugin", Type: "true or false", Default: "false", Meaning: "Applies whenever its plugin is on."},
	},
}

// Fields returns the frontmatter keys that Claude Code reads for a kind of item.
func Fields(kind model.Kind) []Field { return fields[kind] }

// FieldOf looks up one key, by its exact spelling.
func FieldOf(kind model.Kind, key string) (Field, bool) {
	for _, field := range fields[kind] {
		if field.Key == key {
			return field, true
		}
	}
	return Field{}, false
}
