package vocab

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Capability is something that an item may make use of.
type Capability struct {
	// Label is shown after a count, as in "3 are forked".
	Label string
	Test  func(it *model.Item) bool
}

// Capabilities holds what the table counts, by the key of the "uses" filter.
var Capabilities = map[string]Capability{
	"":             {"indexed", func(*model.Item) bool { return true }},
	"typed":        {"can be typed", Typed},
	"hidden":       {"hidden", func(it *model.Item) bool { return it.Fields.HiddenFromMenu }},
	"auto":         {"offered to Claude", Offered},
	"manual":       {"manual only", func(it *model.Item) bool { return it.Fields.DisableModelInvocation }},
	"inline":       {"inline", func(it *model.Item) bool { return it.Kind.Callable() && !separate(it) }},
	"own-context":  {"with their own context", separate},
	"preload":      {"with preloads", func(it *model.Item) bool { return len(it.Fields.Skills) > 0 }},
	"memory":       {"with memory", func(it *model.Item) bool { return it.Fields.Memory != "" }},
	"pre-approval": {"pre-approving", func(it *model.Item) bool { return len(it.Fields.AllowedTools) > 0 }},
	"restriction":  {"restricted", func(it *model.Item) bool { return it.Fields.Tools != nil || len(it.Fields.DisallowedTools) > 0 }},
	"own-model":    {"with a model", func(it *model.Item) bool { return it.Fields.Model != "" && it.Fields.Model != "inherit" }},
}

// Typed reports whether a person can start an item where it lies. One in a library must be installed first.
func Typed(it *model.Item) bool { return it.Status != model.Library && it.Invocation() != "" }

// Offered reports whether Claude can pick an item where it lies.
func Offered(it *model.Item) bool { return it.Status != model.Library && it.Choosable() && !barred(it) }

func barred(it *model.Item) bool { return len(it.Placements) > 0 && it.Placements[0].Barred != "" }

const notInstalled = "not until it is installed"

func userStarts(it *model.Item) string {
	return display.Either(Typed(it), code(it.Invocation()), display.Either(it.Invocation() != "", notInstalled, "no"))
}

func separate(it *model.Item) bool { return it.Kind == model.Agent || it.Fields.Fork }

// Row is one row of the table of commands, agents and skills.
type Row struct {
	Group, Title          string
	Command, Agent, Skill Cell
	// Value gives the row's answer for one item. It is nil if the cell of the item's kind is the answer.
	Value func(it *model.Item) string
}

// Cell is a row's answer for one kind of item.
type Cell struct {
	Text string
	// Uses holds the keys of the capabilities that it describes.
	Uses     []string
	Footnote string
}

func cell(text string, uses ...string) Cell { return Cell{Text: text, Uses: uses} }

func (c Cell) footnote(note string) Cell {
	c.Footnote = note
	return c
}

const toolsFootnote = "Articles often say that `allowed-tools` restricts a command or skill. It only spares the permission prompt; " +
	"`disallowed-tools` is what takes a tool away."

// Table compares commands, agents and skills.
var Table = []Row{
	{"Basics", "Mental model", cell("a button"), cell("an employee"), cell("a tool"), nil},
	{"Basics", "File", cell("`.claude/commands/<name>.md`", ""), cell("`.claude/agents/<name>.md`", ""),
		cell("`.claude/skills/<name>/SKILL.md`", ""),
		func(it *model.Item) string { return code(it.Path) }},
	{"Basics", "Typical use", cell("a team's entry to a workflow"), cell("a long task done alone"), cell("reusable know-how"),
		(*model.Item).Summary},
	{"Context", "Runs in", cell("the main conversation", "inline"), cell("its own context", "own-context"),
		cell("the main conversation", "inline"), runsIn},
	{"Context", "Own context window",
		cell("with `context: fork`", "own-context").footnote("Articles often say that only a skill can fork. Commands were merged into " +
			"skills, and take `context: fork` too."),
		cell("always", "own-context"), cell("with `context: fork`", "own-context"),
		func(it *model.Item) string { return display.Either(separate(it), "yes", "no") }},
	{"Context", "Preloads skills", cell("no"), cell("`skills`", "preload"), cell("no"),
		func(it *model.Item) string { return cmp.Or(code(it.Fields.Skills...), "no") }},
	{"Trigger", "The user starts it", cell("`/name`", "typed"), cell("not in the `/` menu; `@agent-name`", "typed"),
		cell("`/name`, unless `user-invocable: false`", "typed", "hidden"),
		userStarts},
	{"Trigger", "Claude starts it",
		cell("by description, unless `disable-model-invocation`", "auto",
			"manual").footnote("Articles often say that Claude never starts a command by itself. It has done so since version 1.0.123."),
		cell("by description", "auto"), cell("by description, unless `disable-model-invocation`", "auto", "manual"), claudeStarts},
	{"State", "Memory across conversations", cell("no"), cell("`memory`: user, project, local", "memory"), cell("no"),
		func(it *model.Item) string { return cmp.Or(it.Fields.Memory, "no") }},
	{"State", "Tools", cell("`allowed-tools` pre-approves, `disallowed-tools` removes", "pre-approval", "restriction").footnote(toolsFootnote),
		cell("`tools`, `disallowedTools` restrict", "restriction"), cell("as a command", "pre-approval",
			"restriction").footnote(toolsFootnote), tools},
	{"State", "Chooses a model", cell("yes", "own-model"), cell("yes, or `inherit`", "own-model"), cell("yes", "own-model"),
		func(it *model.Item) string {
			return display.Either(Capabilities["own-model"].Test(it), code(it.Fields.Model), "no, it inherits")
		}},
}

// code formats words as Markdown code. It sorts them, so that equal sets give equal text.
func code(words ...string) string {
	return codeInOrder(slices.Compact(slices.Sorted(slices.Values(words))))
}

func codeInOrder(words []string) string {
	var quoted []string
	for _, word := range words {
		if word != "" {
			quoted = append(quoted, "`"+strings.ReplaceAll(word, "`", "'")+"`")
		}
	}
	return strings.Join(quoted, ", ")
}

func runsIn(it *model.Item) string {
	if it.Fields.Fork {
		return "a fork, as the agent " + code(cmp.Or(it.Fields.Agent, "general-purpose"))
	}
	return display.Either(separate(it), "its own context", display.Either(it.Kind.Callable(), "the main conversation", "does not apply"))
}

func claudeStarts(it *model.Item) string {
	switch {
	case !it.Status.Usable():
		return "no, it does not load"
	case it.Fields.DisableModelInvocation:
		return "no, it is manual"
	case !it.Choosable():
		return "no"
	case it.Status == model.Library:
		return notInstalled
	case barred(it):
		return "no, a setting forbids it"
	case len(it.Fields.Paths) > 0:
		return "by description, near " + code(it.Fields.Paths...)
	}
	return "by description"
}

func tools(it *model.Item) string {
	f := it.Fields
	text := display.Either(f.Tools == nil, "all", display.Either(len(f.Tools) == 0, "none", "only "+code(f.Tools...)))
	if len(f.DisallowedTools) > 0 {
		text += ", without " + code(f.DisallowedTools...)
	}
	if len(f.AllowedTools) > 0 {
		text += "; pre-approves " + code(f.AllowedTools...)
	}
	return display.Either(it.Kind.Callable(), text, "does not apply")
}
