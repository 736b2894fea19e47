package lint

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

var nameRules = []rule{{
	id: "unknown-tool", severity: model.Note, title: "A tool is not one that Claude Code has",
	explanation: "The entry matches no tool, unless the tool is newer than this skillatlas. Names are case-sensitive, a shell command " +
		"is written ´Bash(git status)´, and an MCP tool ´mcp__server__tool´.",
	failing:   agent(criticAgent + "\ntools: Read, git"),
	passing:   agent(criticAgent + "\ntools: Read, Bash, mcp__docs__search"),
	gathered:  true,
	checkItem: reportUnknownTools,
}, {
	id: "withheld-tool", severity: model.Note, title: "An agent or forked skill needs a tool that subagents never get",
	explanation: "A subagent cannot ask the user a question or enter plan mode, whatever its ´tools´ say. The entry works only when the " +
		"agent runs as the main thread. Have the agent return its question to the caller. A skill with ´context: fork´ is a subagent too.",
	failing: agent(criticAgent + "\ntools: Read, AskUserQuestion"),
	passing: agent(criticAgent + "\ntools: Read"),
	checkItem: func(c *pass, item *model.Item) {
		if item.Fields.Fork {
			forkedQuestion(c, item)
		}
		withheld := slices.DeleteFunc(slices.Clone(item.Fields.Tools), func(tool string) bool { return !isToolWithheldFromAgent(item, tool) })
		if len(withheld) > 0 && c.whyNoToolWorks(item) == nil {
			c.report(item, item.KeyLine("tools"), "As a subagent it does not get %s.", formatTruncatedList(withheld))
		}
	},
}, {
	id: "unknown-model", severity: model.Note, title: "A model is neither an alias nor a Claude model id",
	explanation: "It works only behind a gateway that knows the name. Use an alias such as ´sonnet´, ´inherit´, or a full model id.",
	failing:     agent(criticAgent + "\nmodel: sonnet-latest"),
	passing:     agent(criticAgent + "\nmodel: sonnet"),
	checkItem: func(c *pass, item *model.Item) {
		name := strings.ToLower(item.Fields.Model)
		if name != "" && !vocab.Models.Has(strings.TrimSuffix(name, "[1m]")) && !strings.Contains(name, "claude-") &&
			!strings.HasPrefix(name, "arn:") {
			c.reportAbout(item.Fields.Model, item, item.KeyLine("model"),
				"%s is not a known model.%s", item.Fields.Model, didYouMean(typo.Closest(name, vocab.Models)))
		}
	},
}, {
	id: fault.UnknownEvent, severity: model.Note, title: "A hook's event or type is not one that Claude Code has",
	explanation: "The hook never runs, unless the name is newer than this skillatlas or the file is meant for another program. " +
		"Use a documented event, such as ´PreToolUse´, ´PostToolUse´ or ´Stop´.",
	failing:  hook("BeforeCommit", "", "make test"),
	passing:  hook("Stop", "", "make test"),
	gathered: true,
	checkItem: func(c *pass, item *model.Item) {
		h := item.Handler
		if h == nil {
			return
		}
		if _, known := vocab.EventNamed(h.Event); !known && suggestHookEvent(h.Event) == "" {
			c.reportAbout(h.Event, item, item.Line, "%s is not a known hook event.", h.Event)
		} else if !vocab.HandlerTypes.Has(h.Type) {
			c.reportAbout("type: "+h.Type, item, item.Line,
				"%q is not a known type of handler. The types are %s.", h.Type, strings.Join(vocab.HandlerTypes, ", "))
		}
	},
}, {
	id: "builtin-clash", severity: model.Note, title: "An item takes the name of a built-in",
	explanation: "It replaces the built-in for everyone who works here, and the built-in's aliases still lead to the original. " +
		"Rename it, unless that is the aim. A plugin's items have a prefix, and never clash.",
	failing:   command("init", "Install the tools."),
	passing:   command("set-up", "Install the tools."),
	checkItem: reportClashWithBuiltinName,
}}

var everyTool = slices.Concat(vocab.Tools, vocab.OldTools)

func isToolName(name string) bool {
	return everyTool.Has(name) || strings.HasPrefix(name, "mcp__") || name == "*"
}

func reportUnknownTools(c *pass, item *model.Item) {
	f := &item.Fields
	lists := map[string][]string{"tools": f.Tools, "allowed-tools": f.AllowedTools, disallowedToolsKey(item): f.DisallowedTools}
	for key, entries := range lists {
		var unknown []string
		for _, entry := range entries {
			if tool, _ := vocab.SplitRule(entry); !isToolName(tool) || strings.Contains(entry, "(") != strings.HasSuffix(entry, ")") {
				unknown = append(unknown, entry)
			}
		}
		if unknown == nil || key == "tools" && c.whyNoToolWorks(item) != nil {
			continue
		}
		subject, advice := strings.Join(unknown, ", "), didYouMean(typo.Closest(unknown[0], vocab.Tools))
		if key == "tools" && len(unknown) == len(entries) {
			// This more serious case gets a different Subject, so that its finding is not merged with the rule's other findings.
			subject, advice = "tools: "+subject, " That may leave the agent with no tool."+advice
		}
		c.reportAbout(subject, item, item.KeyLine(key), "Not a known tool: %s.%s", formatTruncatedList(unknown), advice)
	}
}

func disallowedToolsKey(item *model.Item) string {
	if item.Kind == model.Agent {
		return "disallowedTools"
	}
	return "disallowed-tools"
}

func reportClashWithBuiltinName(c *pass, item *model.Item) {
	if item.Plugin != "" || item.Status == model.Library || !item.Kind.Callable() {
		return
	}
	for _, name := range item.Placements[0].Names() {
		line := item.KeyLine("name")
		switch vocab.BuiltinOf(item.Kind, name) {
		case vocab.BuiltinAgent:
			if vocab.Agents.Has(name) { // only the exact spelling replaces it
				c.reportAbout(name, item, line, "It replaces the built-in agent %s.", name)
			}
		case vocab.BundledSkill, vocab.BuiltinCommand:
			c.reportAbout(name, item, line, "It replaces the built-in /%s.", name)
		case vocab.BuiltinCommandAlias:
			c.reportAbout(name, item, line,
				"/%s is also an alias of a built-in command, so typing it may not reach this %s.", name, item.Kind)
		}
	}
}
