// Package vocab holds the names that Claude Code knows, as of one version: its tools, events,
// built-ins and frontmatter fields. Names change monthly, so a name that is
// not listed here is reported as a note at most, never as a warning.
package vocab

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// AsOf names the Claude Code documentation that this package follows.
const AsOf = "Claude Code 2.1.358, December 2026"

// Names is a list of exact names.
type Names []string

// Has reports whether the list holds name.
func (n Names) Has(name string) bool { return slices.Contains(n, name) }

func splitNames(list string) Names { return strings.Fields(list) }

var (
	// Tools are the built-in tools.
	Tools = splitNames(`Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation
		EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP
		Monitor NotebookEdit PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings
		ScheduleWakeup SendFeedback SendMessage SendUserFile ShareOnboardingGuide Skill SubagentHandback
		TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers
		WebFetch WebSearch Workflow Write
		ClaudeDesign OfferChromeSetup Projects propose_skills ReadMcpResourceDirTool ReadNotifications SendUserMessage SetGoal
		ShowOnboardingRolePicker`)

	// OldTools are former tool names. Those on the first line are known to work still.
	OldTools = splitNames(`Task KillShell KillBash ListPeers Brief ProposeGoal ListMcpResources ReadMcpResource ReadMcpResourceDir
		MultiEdit SlashCommand BashOutput LS NotebookRead`)

	// WithheldTools are the tools that Claude Code never gives to a subagent, even if the subagent's "tools" field lists them.
	WithheldTools = splitNames(`AskUserQuestion EndConversation EnterPlanMode ExitPlanMode ScheduleWakeup TaskOutput
		WaitForMcpServers Workflow`)

	// Agents are the built-in agent types.
	Agents = splitNames(`Explore Plan general-purpose claude statusline-setup claude-code-guide fork`)

	// BundledSkills ship with Claude Code.
	BundledSkills = splitNames(`artifact-capabilities artifact-diagramming batch claude-api claude-in-chrome code-review
		dataviz debug deep-research design design-sync doctor fewer-permission-prompts loop plugin-authoring run
		run-skill-generator simplify slides update-config verify workflow-authoring`)

	// Commands are the built-in slash commands.
	Commands = splitNames(`add-dir advisor agents artifacts auto-mode-setup autocompact autofix-pr background branch btw
		bug cd chrome clear color compact config context copy design-login desktop diff effort exit export fast
		feedback focus fork goal heapdump help hooks ide import init insights install-github-app install-slack-app
		keybindings list-agents login logout mcp memory mobile model output-style passes permissions plan plugin
		powerup privacy-settings radio rate-limit-options recap release-notes reload-plugins reload-skills
		remote-control remote-env rename restart resume rewind sandbox schedule scroll-speed security-review
		setup-bedrock setup-vertex skill-doctor skills status statusline stickers stop subtask tasks
		team-onboarding teleport terminal-setup theme tui ultrareview upgrade usage usage-credits voice web-setup
		workflows`)

	// CommandAliases are second names of built-in commands.
	CommandAliases = splitNames(`allowed-tools android app bashes bg checkpoint checkup continue cost ios marketplace new peers
		plugins proactive quit rc reset review routines settings share stats tp undo update`)

	// FolderVariables are filled in with a folder in any skill or command, and PluginVariables only in a plugin.
	FolderVariables = splitNames(`CLAUDE_SKILL_DIR CLAUDE_PROJECT_DIR`)
	PluginVariables = splitNames(`CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA`)

	// Models are the model aliases. A full model id is valid too.
	Models = splitNames(`sonnet opus haiku fable best opusplan sonnet[1m] opus[1m] default inherit`)
)

// Builtin tells what Claude Code itself provides under a name.
type Builtin int

// These are the sorts of thing that Claude Code itself can provide under a name.
const (
	NotBuiltin Builtin = iota
	BuiltinAgent
	BundledSkill
	BuiltinCommand
	BuiltinCommandAlias
)

// BuiltinOf looks a name up among the built-in agents if kind is model.Agent, and otherwise among the
// built-in skills and commands. Letter case is ignored for agents only.
func BuiltinOf(kind model.Kind, name string) Builtin {
	switch {
	case kind == model.Agent:
		if slices.ContainsFunc(Agents, func(agent string) bool { return strings.EqualFold(agent, name) }) {
			return BuiltinAgent
		}
	case BundledSkills.Has(name):
		return BundledSkill
	case Commands.Has(name):
		return BuiltinCommand
	case CommandAliases.Has(name):
		return BuiltinCommandAlias
	}
	return NotBuiltin
}

// Builtins returns a new list of all the names that BuiltinOf knows for a kind.
func Builtins(kind model.Kind) Names {
	if kind == model.Agent {
		return slices.Clone(Agents)
	}
	return slices.Concat(BundledSkills, Commands, CommandAliases)
}

// IsBuiltin reports whether Claude Code itself provides an agent, or a skill or command, of this name.
func IsBuiltin(kind model.Kind, name string) bool { return BuiltinOf(kind, name) != NotBuiltin }

// SplitRule splits a permission rule such as "Bash(git add *)" into its tool
// and specifier. The old name Task reads as Agent.
func SplitRule(rule string) (tool, specifier string) {
	tool, specifier, _ = strings.Cut(rule, "(")
	tool = strings.TrimSpace(tool)
	if tool == "Task" {
		tool = "Agent"
	}
	return tool, strings.TrimSpace(strings.TrimSuffix(specifier, ")"))
}

// BareName drops the prefixes that a plugin or a folder gives to a name.
func BareName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
