package vocab

// Event is a moment at which hooks run.
type Event struct {
	Name string
	// Phase names the stage of a session that the event belongs to. The timeline of hooks groups events by phase.
	Phase string
	When  string
	// Matches says what a hook's matcher is tested against for this event, such as the tool name. It is empty if the event
	// ignores matchers.
	Matches string
	// Values lists every value that a hook's matcher can match for this event, if the set of values is fixed.
	Values Names
	// Blocks tells whether exit status 2 stops what was about to happen.
	Blocks   bool
	Handlers Names
}

// ToolName is the value of Event.Matches for the hook events whose matcher is tested against the name of a tool.
const ToolName = "tool name"

// Unconfirmed is the Matches of an event whose matcher is not documented.
const Unconfirmed = "unconfirmed"

// GuardEvents are the events whose hooks Claude Code will not go without: if one cannot load, it rejects the whole settings file.
var GuardEvents = splitNames("PreToolUse PermissionRequest PreSkillShellCommand")

// HandlerTypes are the five types of hook handler.
var HandlerTypes = splitNames("command http mcp_tool prompt agent")

var noModel = splitNames("command http mcp_tool")

// Events lists the hook events in the order in which a session meets them.
var Events = []Event{
	{"Setup", "Session start", "On --init or --maintenance", "trigger", splitNames("init maintenance"), false, splitNames("command")},
	{"SessionStart", "Session start", "A session starts or resumes", "source", splitNames("startup resume clear compact fork"), false,
		splitNames("command mcp_tool")},
	{"InstructionsLoaded", "Session start", "A CLAUDE.md or rule is loaded", "load reason", nil, false, noModel},
	{"UserPromptSubmit", "Each prompt", "Before Claude reads a prompt", "", nil, true, HandlerTypes},
	{"UserPromptExpansion", "Each prompt", "A typed /name is expanded", "skill or command name", nil, true, HandlerTypes},
	{"PreSkillShellCommand", "Each prompt", "Before a skill's inline shell line runs", Unconfirmed, nil, true, HandlerTypes},
	{"PreToolUse", "Each tool call", "Before a tool runs", ToolName, nil, true, HandlerTypes},
	{"PermissionRequest", "Each tool call", "Permission is about to be asked", ToolName, nil, false,
		splitNames("command http mcp_tool prompt")},
	{"PermissionDenied", "Each tool call", "A call was denied", ToolName, nil, false, HandlerTypes},
	{"Elicitation", "Each tool call", "An MCP server asks for input", "MCP server", nil, true, noModel},
	{"ElicitationResult", "Each tool call", "The answer goes back to the server", "MCP server", nil, true, noModel},
	{"PostToolUse", "Each tool call", "After a tool succeeds", ToolName, nil, false, HandlerTypes},
	{"PostToolUseFailure", "Each tool call", "After a tool fails", ToolName, nil, false, HandlerTypes},
	{"PostToolBatch", "Each tool call", "After a batch of parallel calls", "", nil, true, HandlerTypes},
	{"SubagentStart", "Agents and tasks", "An agent starts", "agent name", nil, false, noModel},
	{"SubagentStop", "Agents and tasks", "An agent is about to finish", "agent name", nil, true, HandlerTypes},
	{"TaskCreated", "Agents and tasks", "A task is created", "", nil, true, HandlerTypes},
	{"TaskCompleted", "Agents and tasks", "A task is marked done", "", nil, true, HandlerTypes},
	{"TeammateIdle", "Agents and tasks", "A teammate is about to go idle", "", nil, true, HandlerTypes},
	{"MessageDisplay", "End of a turn", "A message is shown", "", nil, false, noModel},
	{"Stop", "End of a turn", "Claude is about to finish its reply", "", nil, true, HandlerTypes},
	{"StopFailure", "End of a turn", "The turn ends in an API error", "error type", nil, false, noModel},
	{"Interrupt", "At any time", "The work is interrupted", Unconfirmed, nil, false, HandlerTypes},
	{"Notification", "At any time", "A notification is sent", "notification type", nil, false, noModel},
	{"PreCompact", "At any time", "Before the context is compacted", "trigger", splitNames("manual auto"), true, noModel},
	{"PostCompact", "At any time", "After the context is compacted", "trigger", splitNames("manual auto"), false, noModel},
	{"PreModelSwitch", "At any time", "Before the model changes", "target model", nil, true, noModel},
	{"PostModelSwitch", "At any time", "After the model changes", "target model", nil, false, noModel},
	{"ConfigChange", "At any time", "Settings or skills change", "source",
		splitNames("user_settings project_settings local_settings policy_settings skills"), true, noModel},
	{"FileChanged", "At any time", "A watched file changes", "file name", nil, false, noModel},
	{"CwdChanged", "At any time", "The working folder changes", "", nil, false, noModel},
	{"DirectoryAdded", "At any time", "A folder is added to the session", "source", splitNames("slash_command register_repo_root"), false,
		noModel},
	{"WorktreeCreate", "At any time", "A worktree is created", "", nil, true, noModel},
	{"WorktreeRemove", "At any time", "A worktree is removed", "", nil, true, noModel},
	{"SessionEnd", "Session end", "The session ends", "reason", splitNames("clear resume logout prompt_input_exit other"), false, noModel},
}

// EventNamed looks up an event.
func EventNamed(name string) (Event, bool) {
	for _, event := range Events {
		if event.Name == name {
			return event, true
		}
	}
	return Event{}, false
}
