package model

// Fields holds the documented frontmatter of every kind. A field is set only
// where Claude Code reads it for the item's kind, so allowed-tools on an agent
// leaves AllowedTools empty.
type Fields struct {
	Name   string `json:"name,omitempty"`
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
	// Background is the value of the frontmatter key "background". It is nil if the key is absent.
	Background *bool `json:"background,omitempty"`
	// DisallowedTools is disallowed-tools, or an agent's disallowedTools.
	DisallowedTools []string `json:"disallowedTools,omitempty"`
	// Paths limits a skill or rule to matching files.
	Paths []string `json:"paths,omitempty"`

	// The following fields apply to skills and commands.
	WhenToUse              string            `json:"whenToUse,omitempty"`
	ArgumentHint           string            `json:"argumentHint,omitempty"`
	Arguments              []string          `json:"arguments,omitempty"`
	DisableModelInvocation bool              `json:"disableModelInvocation,omitempty"`
	HiddenFromMenu         bool              `json:"hiddenFromMenu,omitempty"` // user-invocable: false
	AllowedTools           []string          `json:"allowedTools,omitempty"`
	Fork                   bool              `json:"fork,omitempty"` // context: fork
	Agent                  string            `json:"agent,omitempty"`
	Shell                  string            `json:"shell,omitempty"`
	License                string            `json:"license,omitempty"`
	Compatibility          string            `json:"compatibility,omitempty"`
	Metadata               map[string]string `json:"metadata,omitempty"`

	// The following fields apply to agents. Tools is nil if the agent may use every tool.
	Tools             []string `json:"tools,omitzero"`
	PermissionMode    string   `json:"permissionMode,omitempty"`
	MaxTurns          int      `json:"maxTurns,omitempty"`
	Skills            []string `json:"skills,omitempty"`
	MCPServers        []string `json:"mcpServers,omitempty"`
	Memory            string   `json:"memory,omitempty"`
	Isolation         string   `json:"isolation,omitempty"`
	Color             string   `json:"color,omitempty"`
	InitialPrompt     string   `json:"initialPrompt,omitempty"`
	OmitClaudeMD      bool     `json:"omitClaudeMd,omitempty"`
	AutoCompactWindow int      `json:"autoCompactWindow,omitempty"`
	CacheTTL          string   `json:"cacheTtl,omitempty"`

	// The following field applies to output styles.
	KeepCodingInstructions bool `json:"keepCodingInstructions,omitempty"`
	ForceForPlugin         bool `json:"forceForPlugin,omitempty"`
}

// Key is one top-level frontmatter key.
type Key struct {
	Name string `json:"name"`
	// Value is a scalar's text, or the YAML of a list or map.
	Value string `json:"value"`
	Line  int    `json:"line"`
	// Known is false for a key that Claude Code does not read on this kind.
	Known bool `json:"known"`
}

// Handler is one action, such as a shell command, that Claude Code runs when a hook event fires.
type Handler struct {
	Event   string `json:"event"`
	Matcher string `json:"matcher,omitempty"`
	// MatcherLine is the line number of the hook's matcher or, if there is no matcher, of the group of hooks that holds this hook.
	MatcherLine int `json:"-"`
	// Type is command, http, mcp_tool, prompt or agent.
	Type    string   `json:"type"`
	Command string   `json:"command,omitempty"`
	Args    []string `json:"args,omitzero"`
	Shell   string   `json:"shell,omitempty"`
	URL     string   `json:"url,omitempty"`
	Server  string   `json:"server,omitempty"`
	Tool    string   `json:"tool,omitempty"`
	Prompt  string   `json:"prompt,omitempty"`
	If      string   `json:"if,omitempty"`
	Timeout float64  `json:"timeout,omitempty"`
	Async   bool     `json:"async,omitempty"`
	Once    bool     `json:"once,omitempty"`
	// Scripts are the files of the repository that the command runs.
	Scripts []Script `json:"scripts,omitempty"`
	// Owner is the id of the item whose frontmatter declares the hook.
	Owner string `json:"owner,omitempty"`
}

// Script is a file that a hook's command names.
type Script struct {
	Path    string `json:"path"`
	Missing bool   `json:"missing,omitempty"`
	// NotExecutable marks a file that is run directly and lacks the execute bit.
	NotExecutable bool `json:"notExecutable,omitempty"`
}

// Server is the configuration of an MCP server. Only the names of its environment variables and headers are stored, never their values.
type Server struct {
	Transport string   `json:"transport"`
	Command   string   `json:"command,omitempty"`
	Args      []string `json:"args,omitempty"`
	URL       string   `json:"url,omitempty"`
	Env       []string `json:"env,omitempty"`
	Headers   []string `json:"headers,omitempty"`
	// Owner is the id of the agent whose frontmatter declares the server.
	Owner string `json:"owner,omitempty"`
}

// Manifest describes a plugin or a marketplace.
type Manifest struct {
	Version      string   `json:"version,omitempty"`
	Author       string   `json:"author,omitempty"`
	License      string   `json:"license,omitempty"`
	Homepage     string   `json:"homepage,omitempty"`
	Keywords     []string `json:"keywords,omitempty"`
	Dependencies []string `json:"dependencies,omitempty"`
	// Entries are the plugins that a marketplace offers.
	Entries []Entry `json:"entries,omitempty"`
}

// Entry is one plugin in a marketplace.
type Entry struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Version     string `json:"version,omitempty"`
	Category    string `json:"category,omitempty"`
	// Source is the plugin's folder or address.
	Source string `json:"source"`
	Line   int    `json:"line"`
	// Item is the id of the plugin's item. It is set only if the plugin's files are in the same repository.
	Item string `json:"item,omitempty"`
}
