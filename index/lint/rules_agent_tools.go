package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

var agentToolRules = []rule{{
	id: "no-working-tool", severity: model.Warning, title: "An agent is left with no working tool",
	explanation: "Each entry of its ´tools´ is misspelt, is not a tool's name, is removed by ´disallowedTools´ or is withheld from " +
		"subagents. The agent usually fails to start. Names are case-sensitive. An empty list is not reported, nor is a name that " +
		"could be a newer tool's.",
	failing: agent(criticAgent + "\ntools: read, grep"),
	passing: agent(criticAgent + "\ntools: Read, Grep"),
	checkItem: func(c *pass, item *model.Item) {
		if reasons := c.whyNoToolWorks(item); reasons != nil {
			c.report(item, item.KeyLine("tools"), "None of its tools works: %s.", formatTruncatedList(reasons))
		}
	},
}, {
	id: "lacks-tool", severity: model.Note, title: "An agent is told to do what its tools do not allow",
	explanation: "A step says to write a file or to run a command, and the agent has no tool for that. It may then report work that " +
		"it has not done. Add the tool, or have the agent return the text to its caller.",
	failing:   definition(".claude/agents/critic.md", criticAgent+"\ntools: Read", "Save the review to ´docs/review.md´."),
	passing:   definition(".claude/agents/critic.md", criticAgent+"\ntools: Read, Write", "Save the review to ´docs/review.md´."),
	checkItem: lacksToolForStep,
}}

// stepStart matches the start of a line up to its first word.
const stepStart = `^\s*(?:[-*]|\d+[.)])?\s*\**`

// toolSteps are the orders that need a tool, with the tools that can carry each out.
var toolSteps = []struct {
	order *regexp.Regexp
	verb  string
	tools []string
}{
	{regexp.MustCompile(stepStart + "(?:Write|Save|Append|Create|Update)\\**(?: [^`.:]{0,60}\\b(?:to|at|into))? `([^` ]+\\.[a-z]{1,5})`"),
		"write", []string{"Write", "Edit", "MultiEdit", "NotebookEdit", "Bash", "PowerShell", "Agent"}},
	{regexp.MustCompile(stepStart + "(?:Run|Execute)\\**:? " +
		"`((?:\\./|(?:git|gh|npm|npx|pnpm|yarn|make|go|cargo|python3?|pytest|bash) )[^`]*)`"),
		"run", []string{"Bash", "PowerShell", "Agent"}},
}

// firstToolSteps finds the first order of each sort in toolSteps. The line is 0 where there is none.
func firstToolSteps(body string, firstLine int) []bodyExcerpt {
	first := make([]bodyExcerpt, len(toolSteps))
	for line := range text.Lines(body, firstLine) {
		if isInCodeBlock(line) || len(line.Text) > longestLine || !strings.Contains(line.Text, "`") {
			continue
		}
		for i, step := range toolSteps {
			if match := step.order.FindStringSubmatch(line.Text); match != nil && first[i].line == 0 {
				first[i] = bodyExcerpt{match[1], line.Number}
			}
		}
	}
	return first
}

func lacksToolForStep(c *pass, item *model.Item) {
	f := &item.Fields
	// An MCP tool, or one that is not known, may do anything.
	isOpaque := func(entry string) bool { tool, _ := vocab.SplitRule(entry); return !everyTool.Has(tool) }
	if f.Tools == nil || slices.ContainsFunc(f.Tools, isOpaque) {
		return
	}
	has := func(tool string) bool {
		return (containsTool(f.Tools, tool) || tool == "Write" && f.Memory != "") && !isToolDisallowed(item, tool)
	}
	for i, step := range toolSteps {
		if slices.ContainsFunc(step.tools, has) {
			continue
		}
		if order := c.bodies[item].toolSteps()[i]; order.line > 0 {
			c.reportAbout(step.tools[0], item, order.line,
				"It is told to %s %s, but does not have %s.", step.verb, order.text, step.tools[0])
		}
	}
}

// forkedQuestion reports a skill or command that runs as a subagent and relies on asking the user.
func forkedQuestion(c *pass, item *model.Item) {
	const tool, message = "AskUserQuestion", "With `context: fork` it runs as a subagent, which does not get AskUserQuestion."
	for number, line := range linesContaining(item.Body, item.BodyLine, tool) {
		if !containsAny(strings.ToLower(line), negations) {
			c.report(item, number, message)
			return
		}
	}
	if containsTool(item.Fields.AllowedTools, tool) {
		c.report(item, item.KeyLine("allowed-tools"), message)
	}
}

// toolShape matches the form that the names of built-in tools have.
var toolShape = regexp.MustCompile(`^[A-Z][A-Za-z0-9]+$`)

// whyNoToolWorks returns, for each tool that an agent lists, the reason why the tool cannot work. It returns nil if any of the tools may
// work. An item that is not installed is skipped, since it may be written for another assistant.
func (c *pass) whyNoToolWorks(item *model.Item) (reasons []string) {
	if item.Status == model.Library || item.Fields.Memory != "" || item.Fields.MCPServers != nil { // both fields bring tools
		return nil
	}
	for _, entry := range item.Fields.Tools {
		tool, _ := vocab.SplitRule(entry)
		switch meant := typo.Closest(tool, vocab.Tools); {
		case isToolDisallowed(item, tool):
			reasons = append(reasons, "disallowedTools removes "+tool)
		case isToolWithheldFromAgent(item, tool) && !c.runsAsMainThread(item):
			reasons = append(reasons, "a subagent does not get "+tool)
		case isToolName(tool) || strings.Contains(tool, "*"):
			return nil
		case meant != "":
			reasons = append(reasons, tool+" is spelt "+meant)
		case toolShape.MatchString(tool):
			return nil
		default:
			reasons = append(reasons, tool+" is not a tool")
		}
	}
	return reasons
}

func isToolDisallowed(item *model.Item, tool string) bool {
	return containsTool(item.Fields.DisallowedTools, tool)
}

func containsTool(entries []string, tool string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		name, _ := vocab.SplitRule(entry)
		return name == tool
	})
}

func isToolWithheldFromAgent(item *model.Item, tool string) bool {
	return vocab.WithheldTools.Has(tool) && (tool != "ExitPlanMode" || item.Fields.PermissionMode != "plan")
}

func (c *pass) runsAsMainThread(item *model.Item) bool {
	return slices.ContainsFunc(c.Settings, func(file *parse.JSONFile) bool {
		return vocab.BareName(file.Root.Get("agent").Text()) == vocab.BareName(item.Name)
	})
}
