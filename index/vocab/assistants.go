package vocab

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// AssistantsAsOf is the date of the vendors' documentation on which the tables Assistants and Places are based.
const AssistantsAsOf = "August to November 2026"

// Assistant is a program that reads extensions from a repository.
type Assistant struct {
	ID, Name string
	// Marks are the files and folders whose presence shows that a repository uses the assistant.
	Marks Names
	// Needs are the frontmatter keys without which the assistant skips a file, by kind.
	Needs map[model.Kind]Names
}

var nameAndDescription = splitNames("name description")

// Assistants lists every assistant in the order of display. Claude Code has no Marks:
// a repository uses it if it has items that Claude Code loads.
var Assistants = []Assistant{
	{ID: model.ClaudeCode, Name: "Claude Code"},
	// The shared skills folder is the only one that Codex documents.
	{model.Codex, "Codex", splitNames(".codex AGENTS.override.md " + SharedSkills),
		map[model.Kind]Names{model.Agent: splitNames("name description developer_instructions")}},
	{model.Cursor, "Cursor", splitNames(".cursor"), nil},
	{model.Copilot, "Copilot",
		splitNames(".github/skills .github/agents .github/prompts .github/instructions .github/copilot-instructions.md"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: splitNames("description")}},
	{model.Gemini, "Gemini CLI", splitNames(".gemini GEMINI.md"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: nameAndDescription}},
	{model.OpenCode, "OpenCode", splitNames(".opencode opencode.json opencode.jsonc"),
		map[model.Kind]Names{model.Skill: nameAndDescription, model.Agent: splitNames("description")}},
}

// AssistantIDs lists the ids of all known coding assistants.
func AssistantIDs() (ids []string) {
	for _, assistant := range Assistants {
		ids = append(ids, assistant.ID)
	}
	return ids
}

// AssistantName returns the display name of the coding assistant with the given id, or the id itself if the assistant is unknown.
func AssistantName(id string) string {
	if at := slices.IndexFunc(Assistants, func(a Assistant) bool { return a.ID == id }); at >= 0 {
		return Assistants[at].Name
	}
	return id
}

// Format is the file format in which a coding assistant expects a definition.
type Format string

// These are the file formats that coding assistants use for definitions.
const (
	Markdown Format = "Markdown"
	TOML     Format = "TOML"
	JSON     Format = "JSON"
)

// SharedSkills is the skills folder that several assistants read.
const SharedSkills = ".agents/skills"

// Place is where assistants other than Claude Code look for one kind of file.
type Place struct {
	// Folder is relative to the folder in which the assistant is started. Pattern matches file paths relative to Folder.
	Folder, Pattern string
	Kind            model.Kind
	Format          Format
	Readers         Names
	// Unconfirmed lists assistants that may read it: their documentation is silent or contradicts itself, or it depends on
	// a personal setting.
	Unconfirmed Names
	// Unless names a file in the same folder that, if it exists, is read instead.
	Unless string
	// TopOnly is true if the assistants read this location only at the top of the repository, and not in subfolders.
	TopOnly bool
}

func newPlace(folder, pattern string, kind model.Kind, format Format, readers string) Place {
	return Place{Folder: folder, Pattern: pattern, Kind: kind, Format: format, Readers: splitNames(readers)}
}

func (p Place) withUnconfirmedReaders(readers string) Place {
	p.Unconfirmed = splitNames(readers)
	return p
}

func (p Place) unlessFileExists(file string) Place { p.Unless = file; return p }

func (p Place) onlyAtRepoRoot() Place { p.TopOnly = true; return p }

// codexSkills matches skills down to six folders deep, where Codex stops looking.
const codexSkills = "{*,*/*,*/*/*,*/*/*/*,*/*/*/*/*,*/*/*/*/*/*}/SKILL.md"

// Places lists every location in which other coding assistants look for files. If several rows match one file, the
// assistants of all those rows read the file, and the first row decides the item's name.
var Places = []Place{
	newPlace(SharedSkills, "*/SKILL.md", model.Skill, Markdown, "copilot gemini"),
	newPlace(SharedSkills, "*/**/SKILL.md", model.Skill, Markdown, "cursor opencode"),
	newPlace(SharedSkills, codexSkills, model.Skill, Markdown, "codex"),
	newPlace(".claude/skills", "*/SKILL.md", model.Skill, Markdown, "copilot"),
	newPlace(".claude/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor opencode"),
	newPlace(".codex/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor"),
	newPlace(".codex/skills", codexSkills, model.Skill, Markdown, "codex"),
	newPlace(".cursor/skills", "*/**/SKILL.md", model.Skill, Markdown, "cursor"),
	newPlace(".github/skills", "*/SKILL.md", model.Skill, Markdown, "copilot"),
	newPlace(".gemini/skills", "*/SKILL.md", model.Skill, Markdown, "gemini"),
	newPlace(".opencode/skills", "*/**/SKILL.md", model.Skill, Markdown, "opencode"),
	newPlace(".opencode/skill", "*/**/SKILL.md", model.Skill, Markdown, "opencode"),

	newPlace(".claude/agents", "*.md", model.Agent, Markdown, "cursor copilot"),
	newPlace(".codex/agents", "**/*.toml", model.Agent, TOML, "codex").withUnconfirmedReaders("cursor"),
	newPlace(".cursor/agents", "*.md", model.Agent, Markdown, "cursor"),
	newPlace(".github/agents", "*.agent.md", model.Agent, Markdown, "copilot"),
	newPlace(".github/agents", "*.md", model.Agent, Markdown, "copilot"),
	newPlace(".gemini/agents", "[!_]*.md", model.Agent, Markdown, "gemini"),
	newPlace(".opencode/agents", "**/*.md", model.Agent, Markdown, "opencode"),
	newPlace(".opencode/agent", "**/*.md", model.Agent, Markdown, "opencode"),

	newPlace(".claude/commands", "*.md", model.Command, Markdown, "copilot").withUnconfirmedReaders("cursor"),
	newPlace(".cursor/commands", "*.md", model.Command, Markdown, "").withUnconfirmedReaders("cursor"),
	newPlace(".github/prompts", "*.prompt.md", model.Command, Markdown, "copilot"),
	newPlace(".gemini/commands", "**/*.toml", model.Command, TOML, "gemini"),
	newPlace(".opencode/commands", "**/*.md", model.Command, Markdown, "opencode"),
	newPlace(".opencode/command", "**/*.md", model.Command, Markdown, "opencode"),

	newPlace(".claude/rules", "**/*.md", model.Rule, Markdown, "copilot"),
	newPlace(".cursor/rules", "**/*.mdc", model.Rule, Markdown, "cursor"),
	newPlace(".github/instructions", "**/*.instructions.md", model.Rule, Markdown, "copilot"),

	newPlace(".", "AGENTS.md", model.Instructions, Markdown, "cursor copilot opencode"),
	newPlace(".", "AGENTS.md", model.Instructions, Markdown, "codex").unlessFileExists("AGENTS.override.md"),
	newPlace(".", "AGENTS.override.md", model.Instructions, Markdown, "codex"),
	newPlace(".", "CLAUDE.md", model.Instructions, Markdown, "copilot"),
	newPlace(".", "CLAUDE.md", model.Instructions, Markdown, "cursor").onlyAtRepoRoot(),
	newPlace(".", "CLAUDE.md", model.Instructions, Markdown, "opencode").unlessFileExists("AGENTS.md"),
	newPlace(".", "GEMINI.md", model.Instructions, Markdown, "copilot gemini"),
	newPlace(".github", "copilot-instructions.md", model.Instructions, Markdown, "copilot"),

	// Cursor runs these hooks only for those who turn on its setting for third parties.
	newPlace(".claude", "settings.json", model.Hook, JSON, "copilot").withUnconfirmedReaders("cursor"),
	newPlace(".claude", "settings.local.json", model.Hook, JSON, "").withUnconfirmedReaders("cursor"),
}

// IsAssistantFolder reports whether a folder of this name, such as .agents, holds the files of assistants other than Claude Code.
func IsAssistantFolder(name string) bool {
	return name != "." && name != ".claude" && slices.ContainsFunc(Places, func(place Place) bool {
		top, _, _ := strings.Cut(place.Folder, "/")
		return top == name
	})
}
