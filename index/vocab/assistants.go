package vocab

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// AssistantsAsOf dates the makers' documentation that Assistants and Places follow.
const AssistantsAsOf = "August to November 2026"

// Assistant is a program that reads extensions from a repository.
type Assistant struct {
	ID, Name string
	// Marks are the files and folders whose presence shows that a repository uses the assistant.
	Marks Names
	// Needs are the frontmatter keys without which the assistant skips a file, by kind.
	Needs map[model.Kind]Names
}

var nameAndDescription = names("name description")

// Assistants lists every assistant in the order of display. Claude Code has no Marks:
// a repository uses it if it has items that Claude Code loads.
var Assistants = []Assistant{
	{ID: model.ClaudeCode, Name: "Claude Code"},
	// The shared skills folder is the only one that Codex documents.
	{model.Codex, "Codex", names(".codex AGENTS.override.md " + SharedSkills),
		map[model.Kind]Names{model.Agent: names("name description developer_instructions")}},
	{model.Cursor, "Cursor", names(".cursor"), nil},
	{model.Copilot, "Copilot", names(".github/skills .github/agents .github/prompts .github/instructions .github/copilot-instructions.md"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: names("description")}},
	{model.Gemini, "Gemini CLI", names(".gemini GEMINI.md"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: nameAndDescription}},
	{model.OpenCode, "OpenCode", names(".opencode opencode.json opencode.jsonc"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: names("description")}},
}

// AssistantIDs lists the values of an item's assistants.
func AssistantIDs() (ids []string) {
	for _, assistant := range Assistants {
		ids = append(ids, assistant.ID)
	}
	return ids
}

// AssistantName is what an assistant is called, or the id itself if none has it.
func AssistantName(id string) string {
	if at := slices.IndexFunc(Assistants, func(a Assistant) bool { return a.ID == id }); at >= 0 {
		return Assistants[at].Name
	}
	return id
}

// Format is how a file is written.
type Format string

// The formats.
const (
	Markdown Format = "Markdown"
	TOML     Format = "TOML"
	JSON     Format = "JSON"
)

// SharedSkills is the skills folder that several assistants read.
const SharedSkills = ".agents/skills"

// Place is where assistants other than Claude Code look for one kind of file.
type Place struct {
	// Folder is relative to the folder in which they start, and Pattern to Folder.
	Folder, Pattern string
	Kind            model.Kind
	Format          Format
	Readers         Names
	// Unconfirmed lists assistants that may read it: their documentation is silent or contradicts itself, or it depends on
	// a personal setting.
	Unconfirmed Names
	// Unless names a file in the same folder that, if it exists, is read instead.
	Unless string
	// TopOnly is set where only the top of the repository counts.
	TopOnly bool
}

func place(folder, pattern string, kind model.Kind, format Format, readers string) Place {
	return Place{Folder: folder, Pattern: pattern, Kind: kind, Format: format, Readers: names(readers)}
}

func (p Place) perhaps(readers string) Place { p.Unconfirmed = names(readers); return p }

func (p Place) unless(file string) Place { p.Unless = file; return p }

func (p Place) topOnly() Place { p.TopOnly = true; return p }

// codexSkills matches skills down to six folders deep, where Codex stops looking.
const codexSkills = "{*,*/*,*/*/*,*/*/*/*,*/*/*/*/*,*/*/*/*/*/*}/SKILL.md"

// Places holds every place. If several rows match one file, it has the readers of all, and the first row gives its name.
var Places = []Place{
	place(SharedSkills, "*/SKILL.md", model.Skill, Markdown, "copilot gemini"),
	place(SharedSkills, "*/**/SKILL.md", model.Skill, Markdown, "cursor opencode"),
	place(SharedSkills, codexSkills, model.Skill, Markdown, "codex"),
	place(".claude/skills", "*/SKILL.md", model.Skill, Markdown, "copilot"),
	place(".claude/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor opencode"),
	place(".codex/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor"),
	place(".codex/skills", codexSkills, model.Skill, Markdown, "codex"),
	place(".cursor/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor"),
	place(".github/skills", "*/SKILL.md", model.Skill, Markdown, "copilot"),
	place(".gemini/skills", "*/SKILL.md", model.Skill, Markdown, "gemini"),
	place(".opencode/skills", "*/**/SKILL.md", model.Skill, Markdown, "opencode"),
	place(".opencode/skill", "*/**/SKILL.md", model.Skill, Markdown, "opencode"),

	place(".claude/agents", "*.md", model.Agent, Markdown, "cursor copilot"),
	place(".codex/agents", "**/*.toml", model.Agent, TOML, "codex").perhaps("cursor"),
	place(".cursor/agents", "*.md", model.Agent, Markdown, "cursor"),
	place(".github/agents", "*.agent.md", model.Agent, Markdown, "copilot"),
	place(".github/agents", "*.md", model.Agent, Markdown, "copilot"),
	place(".gemini/agents", "[!_]*.md", model.Agent, Markdown, "gemini"),
	place(".opencode/agents", "**/*.md", model.Agent, Markdown, "opencode"),
	place(".opencode/agent", "**/*.md", model.Agent, Markdown, "opencode"),

	place(".claude/commands", "*.md", model.Command, Markdown, "copilot").perhaps("cursor"),
	place(".cursor/commands", "*.md", model.Command, Markdown, "").perhaps("cursor"),
	place(".github/prompts", "*.prompt.md", model.Command, Markdown, "copilot"),
	place(".gemini/commands", "**/*.toml", model.Command, TOML, "gemini"),
	place(".opencode/commands", "**/*.md", model.Command, Markdown, "opencode"),
	place(".opencode/command", "**/*.md", model.Command, Markdown, "opencode"),

	place(".claude/rules", "**/*.md", model.Rule, Markdown, "copilot"),
	place(".cursor/rules", "**/*.mdc", model.Rule, Markdown, "cursor"),
	place(".github/instructions", "**/*.instructions.md", model.Rule, Markdown, "copilot"),

	place(".", "AGENTS.md", model.Instructions, Markdown, "cursor copilot opencode"),
	place(".", "AGENTS.md", model.Instructions, Markdown, "codex").unless("AGENTS.override.md"),
	place(".", "AGENTS.override.md", model.Instructions, Markdown, "codex"),
	place(".", "CLAUDE.md", model.Instructions, Markdown, "copilot"),
	place(".", "CLAUDE.md", model.Instructions, Markdown, "cursor").topOnly(),
	place(".", "CLAUDE.md", model.Instructions, Markdown, "opencode").unless("AGENTS.md"),
	place(".", "GEMINI.md", model.Instructions, Markdown, "copilot gemini"),
	place(".github", "copilot-instructions.md", model.Instructions, Markdown, "copilot"),

	// Cursor runs these hooks only for those who turn on its setting for third parties.
	place(".claude", "settings.json", model.Hook, JSON, "copilot").perhaps("cursor"),
	place(".claude", "settings.local.json", model.Hook, JSON, "").perhaps("cursor"),
}
