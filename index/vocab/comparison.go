package vocab

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Capability is a feature of Claude Code that an item may use, such as running in a forked context.
type Capability struct {
	// Label is shown after a count, as in "3 are forked".
	Label string
	Test  func(it *model.Item) bool
}

// Capabilities holds the features that the comparison of commands, agents and skills counts, keyed by their value in
// the search filter "uses".
var Capabilities = map[string]Capability{
	"":             {"indexed", func(*model.Item) bool { return true }},
	"typed":        {"can be typed", Typed},
	"hidden":       {"hidden", func(it *model.Item) bool { return it.Fields.HiddenFromMenu }},
	"auto":         {"offered to Claude", Offered},
	"manual":       {"manual only", func(it *model.Item) bool { return it.Fields.DisableModelInvocation }},
	"inline":       {"inline", func(it *model.Item) bool { return it.Kind.Callable() && !runsInSeparateContext(it) }},
	"own-context":  {"with their own context", runsInSeparateContext},
	"preload":      {"with preloads", func(it *model.Item) bool { return len(it.Fields.Skills) > 0 }},
	"memory":       {"with memory", func(it *model.Item) bool { return it.Fields.Memory != "" }},
	"pre-approval": {"pre-approving", func(it *model.Item) bool { return len(it.Fields.AllowedTools) > 0 }},
	"restriction":  {"restricted", func(it *model.Item) bool { return it.Fields.Tools != nil || len(it.Fields.DisallowedTools) > 0 }},
	"own-model":    {"with a model", choosesModel},
}

func choosesModel(it *model.Item) bool {
	return it.Fields.Model != "" && !strings.EqualFold(it.Fields.Model, "inherit")
}

// Typed reports whether a person can start an item by typing its name, without installing the item first.
func Typed(it *model.Item) bool { return it.Status != model.Library && it.Invocation() != "" }

// Offered reports whether Claude can choose an item by itself, without the item being installed first.
func Offered(it *model.Item) bool {
	return it.Status != model.Library && it.Choosable() && !isBarredFromModel(it)
}

func isBarredFromModel(it *model.Item) bool {
	return len(it.Placements) > 0 && it.Placements[0].Barred != ""
}

const notInstalled = "not until it is installed"

func describeHowUserStarts(it *model.Item) string {
	return display.Either(Typed(it), formatSortedAsCode(it.Invocation()), display.Either(it.Invocation() != "", notInstalled, "no"))
}

func runsInSeparateContext(it *model.Item) bool { return it.Kind == model.Agent || it.Fields.Fork }

// Row is one row of the table that compares the features of commands, agents and skills.
type Row struct {
	Group, Title          string
	Command, Agent, Skill Cell
	// Value returns what this row of the comparison table says for one particular item. It is nil if the row says the same
	// for all items of a kind.
	Value func(it *model.Item) string
}

// Cell is one cell of the comparison table: what a row says for commands, for agents or for skills.
type Cell struct {
	Text string
	// Uses holds the keys, in Capabilities, of the features that this table cell describes.
	Uses     []string
	Footnote string
}

func newTableCell(text string, uses ...string) Cell { return Cell{Text: text, Uses: uses} }

func (c Cell) withFootnote(note string) Cell {
	c.Footnote = note
	return c
}

const toolsFootnote = "Articles often say that `allowed-tools` restricts a command or skill. It only spares the permission prompt; " +
	"`disallowed-tools` is what takes a tool away."

// Table compares commands, agents and skills.
var Table = []Row{
	{"Basics", "Mental model", newTableCell("a button"), newTableCell("an employee"), newTableCell("a tool"), nil},
	{"Basics", "File", newTableCell("`.claude/commands/<name>.md`", ""), newTableCell("`.claude/agents/<name>.md`", ""),
		newTableCell("`.claude/skills/<name>/SKILL.md`", ""),
		func(it *model.Item) string { return formatSortedAsCode(it.Path) }},
	{"Basics", "Typical use", newTableCell("a team's entry to a workflow"), newTableCell("a long task done alone"),
		newTableCell("reusable know-how"),
		(*model.Item).Summary},
	{"Context", "Runs in", newTableCell("the main conversation", "inline"), newTableCell("its own context", "own-context"),
		newTableCell("the main conversation", "inline"), describeWhereItemRuns},
	{"Context", "Own context window",
		newTableCell("with `context: fork`", "own-context").withFootnote("Articles often say that only a skill can fork. " +
			"Commands were merged into skills, and take `context: fork` too."),
		newTableCell("always", "own-context"), newTableCell("with `context: fork`", "own-context"),
		func(it *model.Item) string { return display.Either(runsInSeparateContext(it), "yes", "no") }},
	{"Context", "Preloads skills", newTableCell("no"), newTableCell("`skills`", "preload"), newTableCell("no"),
		func(it *model.Item) string { return cmp.Or(formatSortedAsCode(it.Fields.Skills...), "no") }},
	{"Trigger", "The user starts it", newTableCell("`/name`", "typed"), newTableCell("not in the `/` menu; `@agent-name`", "typed"),
		newTableCell("`/name`, unless `user-invocable: false`", "typed", "hidden"),
		describeHowUserStarts},
	{"Trigger", "Claude starts it",
		newTableCell("by description, unless `disable-model-invocation`", "auto",
			"manual").withFootnote("Articles often say that Claude never starts a command by itself. It has done so since version 1.0.123."),
		newTableCell("by description", "auto"), newTableCell("by description, unless `disable-model-invocation`", "auto", "manual"),
		describeHowClaudeStarts},
	{"State", "Memory across conversations", newTableCell("no"), newTableCell("`memory`: user, project, local", "memory"), newTableCell("no"),
		func(it *model.Item) string { return cmp.Or(it.Fields.Memory, "no") }},
	{"State", "Tools", newTableCell("`allowed-tools` pre-approves, `disallowed-tools` removes", "pre-approval",
		"restriction").withFootnote(toolsFootnote),
		newTableCell("`tools`, `disallowedTools` restrict", "restriction"), newTableCell("as a command", "pre-approval",
			"restriction").withFootnote(toolsFootnote), describeToolAccess},
	{"State", "Chooses a model", newTableCell("yes", "own-model"), newTableCell("yes, or `inherit`", "own-model"),
		newTableCell("yes", "own-model"),
		func(it *model.Item) string {
			return display.Either(choosesModel(it), formatSortedAsCode(strings.ToLower(it.Fields.Model)), "no, it inherits")
		}},
}

// formatSortedAsCode formats words as Markdown code. It sorts them, so that equal sets give equal text.
func formatSortedAsCode(words ...string) string {
	return formatAsCode(slices.Compact(slices.Sorted(slices.Values(words))))
}

func formatAsCode(words []string) string {
	var quoted []string
	for _, word := range words {
		if word != "" {
			quoted = append(quoted, "`"+strings.ReplaceAll(word, "`", "'")+"`")
		}
	}
	return strings.Join(quoted, ", ")
}

func describeWhereItemRuns(it *model.Item) string {
	if it.Fields.Fork {
		agent := cmp.Or(it.Fields.Agent, "general-purpose")
		if at := slices.IndexFunc(Agents, func(builtin string) bool { return strings.EqualFold(builtin, agent) }); at >= 0 {
			agent = Agents[at]
		}
		return "a fork, as the agent " + formatSortedAsCode(agent)
	}
	return display.Either(runsInSeparateContext(it), "its own context",
		display.Either(it.Kind.Callable(), "the main conversation", "does not apply"))
}

func describeHowClaudeStarts(it *model.Item) string {
	switch {
	case !it.Status.Usable():
		return "no, it does not load"
	case it.Fields.DisableModelInvocation:
		return "no, it is manual"
	case !it.Choosable():
		return "no"
	case it.Status == model.Library:
		return notInstalled
	case isBarredFromModel(it):
		return "no, a setting forbids it"
	case len(it.Fields.Paths) > 0:
		return "by description, near " + formatSortedAsCode(it.Fields.Paths...)
	}
	return "by description"
}

func describeToolAccess(it *model.Item) string {
	f := it.Fields
	text := display.Either(f.Tools == nil, "all", display.Either(len(f.Tools) == 0, "none", "only "+formatToolRules(f.Tools)))
	if len(f.DisallowedTools) > 0 {
		text += ", without " + formatToolRules(f.DisallowedTools)
	}
	if len(f.AllowedTools) > 0 {
		text += "; pre-approves " + formatToolRules(f.AllowedTools)
	}
	return display.Either(it.Kind.Callable(), text, "does not apply")
}

// formatToolRules formats permission rules in one spelling, so that a tool's former name does not count as a difference.
func formatToolRules(rules []string) string {
	spelled := make([]string, len(rules))
	for i, rule := range rules {
		tool, specifier := SplitRule(rule)
		spelled[i] = tool + display.Either(specifier != "", "("+specifier+")", "")
	}
	return formatSortedAsCode(spelled...)
}
