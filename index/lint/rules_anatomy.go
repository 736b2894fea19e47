package lint

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// restoredTokens is how many tokens of a skill Claude Code restores after it compacts the conversation.
	restoredTokens = 5000
	// advisedLines is the length that Claude Code advises a SKILL.md to stay under.
	advisedLines = 500
)

// AboutAnatomy reports whether a lint rule is about a skill's structure, such as its length or its supporting files.
func AboutAnatomy(id string) bool {
	return slices.ContainsFunc(anatomyRules, func(r rule) bool { return r.id == id })
}

var anatomyRules = []rule{{
	id: "huge-skill", severity: model.Note, title: "A skill is one huge file",
	explanation: "It has over 500 lines and no other Markdown file. The whole body loads on every use, and after compaction only its " +
		"first 5,000 tokens come back. Keep the workflow in ´SKILL.md´, and move examples and reference material to files that it " +
		"links to.",
	failing: skillSaying("List the commits.\n" + `\{2000 times}An example.`),
	passing: skillSaying("List the commits. See [the examples](examples.md).") +
		file(".claude/skills/notes/examples.md", `\{2000 times}An example.`),
	checkItem: func(c *pass, item *model.Item) {
		if item.Kind != model.Skill || slices.ContainsFunc(item.Files, func(f model.File) bool { return f.Text != "" }) {
			return
		}
		if tokens := c.bodies[item].tokensIfLong(); tokens > restoredTokens {
			c.report(item, item.BodyLine,
				"The body is about %d tokens, all in one file. After compaction only the first %d come back.", tokens, restoredTokens)
		}
	},
}, {
	id: "unconfirmed-action", severity: model.Note, title: "An outward action has no confirmation",
	explanation: "Claude may pick this skill or command by itself, and one of its steps pushes, merges, publishes or destroys without " +
		"stopping for a person. Add a step that asks first, or set ´disable-model-invocation: true´.",
	failing:   skillSaying("1. Write the notes.\n2. Run ´npm publish´."),
	passing:   skillSaying("1. Write the notes.\n2. Ask the user to confirm.\n3. Run ´npm publish´."),
	checkItem: reportUnconfirmedAction,
}, {
	id: "write-only-memory", severity: model.Note, title: "A memory file is written and never read",
	explanation: "The skill records what it learns, but no step reads the record, so nothing carries over. Read the file in the first " +
		"step.",
	failing:   skillSaying("Append what you learned to ´memory.md´."),
	passing:   skillSaying("Read ´memory.md´ first.\nAppend what you learned to ´memory.md´."),
	checkItem: reportWriteOnlyMemoryFiles,
}, {
	id: "unenforced-never", severity: model.Note, title: "A \"never\" has nothing behind it",
	explanation: "Text only guides the model. If a shell command must never run, add a deny rule or a ´PreToolUse´ hook. " +
		"Each file gets one note. Most such lines state a preference, so the note is listed among the silenced findings.",
	quiet:   "This rule is off by default, since most such lines state a preference.",
	failing: skillSaying("Never run ´git push --force´."),
	passing: skillSaying("Never run ´git push --force´.") + settings(`{"permissions": {"deny": ["Bash(git push --force *)"]}}`),
	check:   reportUnenforcedProhibitions,
}}
