package lint

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

var fileRules = []rule{{
	id: fault.Unreadable, severity: model.Error, title: "A file cannot be read",
	explanation: "The file holds binary data, is a pipe or device, or may not be opened. Nothing loads from it. Save it as text, or " +
		"correct its permissions.",
	failing: file(notesSkill, `PK\x03\x04\x00\x00`),
	passing: skill(describes),
}, {
	id: "empty-file", severity: model.Warning, title: "A skill or command is empty",
	explanation: "It takes a name and does nothing. Write it, or delete it.",
	failing:     file(notesSkill, ""),
	passing:     skill(describes),
	checkItem: func(c *pass, item *model.Item) {
		if item.Kind.Callable() && item.Status != model.Library && strings.TrimSpace(item.Source) == "" {
			c.report(item, 1, "The file is empty.")
		}
	},
}, {
	id: fault.PastLimit, severity: model.Warning, title: "A file or folder is past a limit",
	explanation: "It is too large or too deeply nested, so skillatlas left it unread, and the message names the limit. " +
		"Split it, or list it under ´exclude´ in ´.skillatlas.yaml´.",
	failing: skill(describes + "\nmetadata: " + strings.Repeat("[", parse.MaxNesting+1) + strings.Repeat("]", parse.MaxNesting+1)),
	passing: skill(describes + "\nmetadata: {team: web}"),
}, {
	id: fault.NotUTF8, severity: model.Warning, title: "A file is not UTF-8",
	explanation: "The file was saved in another encoding, such as Windows-1252, so its accented and non-Latin letters reach the model " +
		"garbled. Save it as UTF-8. Markdown with stray NUL bytes is reported too.",
	failing: skill(`description: Write the r\xe9sum\xe9 of a release.`),
	passing: skill("description: Write the résumé of a release."),
}, {
	id: fault.UTF16, severity: model.Note, title: "A file is UTF-16",
	explanation: "Windows PowerShell writes UTF-16 with ´>´. skillatlas reads it, but Claude Code is not documented to, and git treats " +
		"it as binary. Save it as UTF-8.",
	failing: file(".claude/commands/go.md", `\xfe\xff\x00G\x00o\x00`),
	passing: file(".claude/commands/go.md", "Go"),
}, {
	id: fault.DanglingLink, severity: model.Warning, title: "A symbolic link leads nowhere",
	explanation: "The link's target is gone, or the links form a loop, so nothing loads from it. Point it at the right place, or " +
		"delete it.",
	failing: link(".claude/skills/notes", "../../shared/notes"),
	passing: link(".claude/skills/notes", "../../shared/notes") + definition("shared/notes/SKILL.md", describes, "List the commits."),
}, {
	id: fault.LinkLeaves, severity: model.Note, title: "A symbolic link leaves the repository",
	explanation: "skillatlas follows no link out of a source or into private files, so the target is not indexed. It may load on one " +
		"machine and be missing from every other clone. Move the target into the repository, or share it as a plugin.",
	failing: link(".claude/skills/notes", "../../../dotfiles/notes"),
	passing: skill(describes),
}, {
	id: fault.LiteralSecret, severity: model.Warning, title: "A secret is written in a shared file",
	explanation: "Everyone who can read the repository can use this credential. Rotate it, then read it from the environment, as " +
		"´${NAME}´ in ´.mcp.json´ or ´$NAME´ in a hook. skillatlas masks the value wherever it shows the file. Personal ´*.local.*´ " +
		"files are masked but not reported.",
	failing: file(".mcp.json", `{"mcpServers": {"db": {"command": "db-mcp", "env": {"DB_PASSWORD": "made-up-4821"}}}}`),
	passing: file(".mcp.json", `{"mcpServers": {"db": {"command": "db-mcp", "env": {"DB_PASSWORD": "${DB_PASSWORD}"}}}}`),
}, {
	id: fault.BrokenImport, severity: model.Warning, title: "An @import loads nothing",
	explanation: "The imported file does not exist, or lies more than four imports away, so the model never sees its text. " +
		"An import's path starts at the file that holds it. Correct the path, or put it in backticks if it is not meant as an import.",
	failing: file("CLAUDE.md", "Follow @docs/style.md"),
	passing: file("CLAUDE.md", "Follow @docs/style.md") + file("docs/style.md", "Use tabs."),
}}

var frontmatterRules = []rule{{
	id: fault.InvalidFrontmatter, severity: model.Error, title: "The frontmatter cannot be parsed",
	explanation: "A skill or command then loads without any field, ´disable-model-invocation´ included, and an agent outside a plugin " +
		"is skipped. The message names only the first bad line. Write a description of several lines as an indented block, after " +
		"´description: |´. An unquoted colon and ´argument-hint: [a] [b]´ are not reported, since Claude Code accepts both.",
	failing: skill(`description: "Write release notes.`),
	passing: skill(`description: "Write release notes."`),
	fix: fix{"Mends every bad entry at once: it quotes values, indents a description of several lines as a block, and adds " +
		"a missing ´---´.", fixFrontmatter},
}, {
	id: fault.FrontmatterNotFirst, severity: model.Warning, title: "The frontmatter does not open the file",
	explanation: "Frontmatter counts only when ´---´ is the very first line. After a blank line, a comment, a heading or a code " +
		"fence it is body text, and its fields are lost. Delete or move what stands above it.",
	failing: file(notesSkill, "# Notes\n---\n"+describes+"\n---"),
	passing: skillSaying("# Notes"),
	fix:     fix{"Moves the frontmatter to the top, unless it is in a code fence.", moveFrontmatterFirst},
}, {
	id: fault.LenientCRLF, severity: model.Note, title: "Invalid YAML meets Windows line ends",
	explanation: "Claude Code accepts a value with an unquoted colon by quoting it and parsing again. That this works with CRLF line " +
		"ends is not confirmed. If it fails, the fields are lost and an agent is skipped. Quote the value, or save the file with LF.",
	failing: file(notesSkill, `---\x0d`+"\n"+`description: Write notes. Use when: a release is due\x0d`+"\n"+`---\x0d`),
	passing: skill("description: Write notes. Use when: a release is due"),
	fix:     fix{"Quotes the values that need it.", fixFrontmatter},
}, {
	id: fault.CutByHash, severity: model.Warning, title: "A description is cut at a #",
	explanation: "In an unquoted YAML value, a space and ´#´ start a comment, so the model sees only the words before it. " +
		"Put the value in quotes.",
	failing: skill("description: Post the notes to #releases after a deploy"),
	passing: skill(`description: "Post the notes to #releases after a deploy"`),
	fix:     fix{"Quotes the value.", quoteValueOnLine},
}, {
	id: fault.CurlyQuotes, severity: model.Warning, title: "A value is in curly quotes",
	explanation: "Word processors and chat programs put them in. To YAML they are letters, so they become part of the name, tool or " +
		"path, which then matches nothing. Write straight quotes, or none. Descriptions and other prose are not reported.",
	failing: skill(describes + "\nname: “notes”"),
	passing: skill(describes + "\nname: \"notes\""),
	fix:     fix{"Writes straight quotes.", straightenQuotes},
}, {
	id: fault.DuplicateKey, severity: model.Note, title: "A key is set twice",
	explanation: "What Claude Code does with a repeated key is not documented. skillatlas shows the last value. Keep one.",
	failing:     skill(describes + "\nmodel: haiku\nmodel: opus"),
	passing:     skill(describes + "\nmodel: opus"),
}, {
	id: fault.InvalidValue, severity: model.Note, title: "A field has a value that it does not take",
	explanation: "The value is not among the documented ones, so the default most likely applies. Use one that the message lists.",
	failing:     agent(criticAgent + "\nmemory: true"),
	passing:     agent(criticAgent + "\nmemory: project"),
}}
