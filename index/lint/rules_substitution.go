package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// substitutionRules are about what Claude Code runs or fills in when it loads a skill or command.
var substitutionRules = []rule{{
	id: "sample-runs", severity: model.Note, title: "A sample of a shell command may run on loading",
	explanation: "An exclamation mark that follows a space or starts a line, with a command in backticks after it, runs that " +
		"command before the model sees the text. If it fails, the skill does not load. Users report that this happens inside " +
		"code blocks and code spans too. Move the sample to a supporting file.",
	failing: skillSaying("´´´markdown\nOpen tickets: !´tickets list´\n´´´"),
	passing: skillSaying("Recent commits: !´git log -5´"),
	checkItem: func(c *pass, item *model.Item) {
		if item.Kind.Namespace() != model.Skill {
			return
		}
		if sample := c.bodies[item].shellSample(); sample.line > 0 {
			c.report(item, sample.line, "%s looks like a sample, but may be run each time that the %s loads.", sample.text, item.Kind)
		}
	},
}, {
	id: "argument-in-script", severity: model.Note, title: "A script's $1 is replaced by an argument",
	explanation: "´$0´, ´$1´ and so on are replaced by the caller's arguments everywhere in the body, also in an awk program or a " +
		"shell function. Write ´\\$1´, or move the script to a file. Only a skill or command that takes arguments is reported.",
	failing: skillSaying("Measure $ARGUMENTS with ´du -s * | awk '{print $1}'´."),
	passing: skillSaying("Measure $ARGUMENTS with ´du -s * | awk '{print \\$1}'´."),
	checkItem: func(c *pass, item *model.Item) {
		if item.Kind.Namespace() != model.Skill {
			return
		}
		field := c.bodies[item].scriptParameter()
		if field.line > 0 && (item.Fields.ArgumentHint != "" || item.Fields.Arguments != nil || strings.Contains(item.Body, "$ARGUMENTS")) {
			c.report(item, field.line, `%s belongs to the script, but is replaced if the %s gets enough arguments. Write \%[1]s.`,
				field.text, item.Kind)
		}
	},
}, {
	id: "unfilled-variable", severity: model.Note, title: "A path starts with a variable that is never filled in", gathered: true,
	explanation: "Claude Code fills in ´${CLAUDE_SKILL_DIR}´ and ´${CLAUDE_PROJECT_DIR}´, and in a plugin ´${CLAUDE_PLUGIN_ROOT}´ and " +
		"´${CLAUDE_PLUGIN_DATA}´. A look-alike stays as it is written, so the model must guess the path. A variable that the text " +
		"or the settings set is not reported.",
	failing:   skillSaying("Read ${CLAUDE_SKILL_ROOT}/style.md.") + file(".claude/skills/notes/style.md", "Be brief."),
	passing:   skillSaying("Read ${CLAUDE_SKILL_DIR}/style.md.") + file(".claude/skills/notes/style.md", "Be brief."),
	checkItem: unfilledVariables,
}}

var shellAtLoad = regexp.MustCompile("(?:^|\\s)(!`([^`]+)`)")

// firstShellSample finds a command to run on loading that stands in a sample of Markdown or in a code span, or is a placeholder.
func firstShellSample(body string, firstLine int) bodyExcerpt {
	if !strings.Contains(body, "!`") {
		return bodyExcerpt{}
	}
	for line := range text.Lines(body, firstLine) {
		if len(line.Text) > longestLine || !strings.Contains(line.Text, "!`") {
			continue
		}
		for _, at := range shellAtLoad.FindAllStringSubmatchIndex(line.Text, -1) {
			if line.Language == "markdown" || line.Language == "md" || !isInCodeBlock(line) && endsInCodeSpan(line.Text[:at[2]]) ||
				slices.Contains([]string{"command", "cmd", "<command>", "...", "…"}, line.Text[at[4]:at[5]]) {
				return bodyExcerpt{line.Text[at[2]:at[3]], line.Number}
			}
		}
	}
	return bodyExcerpt{}
}

func endsInCodeSpan(prose string) bool {
	opener := 0
	for _, run := range strings.FieldsFunc(prose, func(r rune) bool { return r != '`' }) {
		switch opener {
		case 0:
			opener = len(run)
		case len(run):
			opener = 0
		}
	}
	return opener > 0
}

// scriptParameter matches $1 in an awk program, or where a shell function gives it a name.
var scriptParameter = regexp.MustCompile(`(?:\b[gm]?awk\b(?:[^'|]|'.?')*'(?:[^']*?[^'\\])??|\blocal \w+="?)(\$\d)`)

func firstScriptParameter(body string, firstLine int) bodyExcerpt {
	for number, line := range linesContaining(body, firstLine, "$") {
		if len(line) > longestLine || !containsAny(line, []string{"awk", "local "}) {
			continue
		}
		// After an even number of quotes the program has ended, and $1 is meant as an argument.
		if match := scriptParameter.FindStringSubmatch(line); match != nil && (match[0][0] == 'l' || strings.Count(match[0], "'")%2 == 1) {
			return bodyExcerpt{match[1], number}
		}
	}
	return bodyExcerpt{}
}

var folderVariable = regexp.MustCompile(`\$\{?(CLAUDE_(?:SKILL|PLUGIN|PROJECT|COMMAND|AGENT)S?_[A-Z_]+)\}?"?/`)

// folderVariables lists the variables that start a path and look like Claude Code's own, each once. It leaves out those that the
// body sets, and samples of other files.
func folderVariables(body string, firstLine int) (found []bodyExcerpt) {
	if !strings.Contains(body, "CLAUDE_") {
		return nil
	}
	seen := map[string]bool{}
	for line := range text.Lines(body, firstLine) {
		if !strings.Contains(line.Text, "CLAUDE_") || slices.Contains([]string{"json", "jsonc", "yaml", "markdown", "md"}, line.Language) {
			continue
		}
		for _, match := range folderVariable.FindAllStringSubmatch(line.Text, -1) {
			name := match[1]
			if !seen[name] && len(seen) < mostVariables {
				seen[name] = true
				if !strings.Contains(body, name+"=") {
					found = append(found, bodyExcerpt{name, line.Number})
				}
			}
		}
	}
	return found
}

// mostVariables bounds the searches of one body.
const mostVariables = 20

func unfilledVariables(c *pass, item *model.Item) {
	if !item.Kind.Callable() {
		return
	}
	mayBeInPlugin := item.Status == model.Library ||
		slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Plugin != "" })
	for _, variable := range c.bodies[item].folderVariables() {
		name := variable.text
		switch {
		case vocab.FolderVariables.Has(name), c.setsVariable(name):
		case !vocab.PluginVariables.Has(name):
			c.reportAbout(name, item, variable.line, "Claude Code does not fill in ${%s}. A skill's folder is ${CLAUDE_SKILL_DIR}.", name)
		case !mayBeInPlugin:
			c.reportAbout(name, item, variable.line, "${%s} is filled in only in a plugin, and this %s is in none.", name, item.Kind)
		}
	}
}

func (c *pass) setsVariable(name string) bool {
	return slices.ContainsFunc(c.Settings, func(file *parse.JSONFile) bool { return file.Root.Get("env").Get(name) != nil })
}
