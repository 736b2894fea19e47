package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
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
			c.report(item, item.KeyLine("tools"), "None of its tools works: %s.", shortList(reasons))
		}
	},
}}

// toolShape matches the form that the names of built-in tools have.
var toolShape = regexp.MustCompile(`^[A-Z][A-Za-z0-9]+$`)

// whyNoToolWorks gives a reason for each of an agent's tools, or nil if any may work. A library item is passed over, since it
// may be written for another assistant.
func (c *pass) whyNoToolWorks(item *model.Item) (reasons []string) {
	if item.Status == model.Library || item.Fields.Memory != "" || item.Fields.MCPServers != nil { // both fields bring tools
		return nil
	}
	for _, entry := range item.Fields.Tools {
		tool, _ := vocab.SplitRule(entry)
		switch meant := typo.Closest(tool, vocab.Tools); {
		case removesTool(item, tool):
			reasons = append(reasons, "disallowedTools removes "+tool)
		case isWithheld(item, tool) && !c.runsAsMainThread(item):
			reasons = append(reasons, "a subagent does not get "+tool)
		case isTool(tool) || strings.Contains(tool, "*"):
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

func removesTool(item *model.Item, tool string) bool {
	return listsTool(item.Fields.DisallowedTools, tool)
}

func listsTool(entries []string, tool string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		name, _ := vocab.SplitRule(entry)
		return name == tool
	})
}

func isWithheld(item *model.Item, tool string) bool {
	return vocab.WithheldTools.Has(tool) && (tool != "ExitPlanMode" || item.Fields.PermissionMode != "plan")
}

func (c *pass) runsAsMainThread(item *model.Item) bool {
	return slices.ContainsFunc(c.Settings, func(file *parse.JSONFile) bool {
		return vocab.BareName(file.Root.Get("agent").Text()) == vocab.BareName(item.Name)
	})
}
