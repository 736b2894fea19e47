package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

var permissionRules = []rule{{
	id: "blanket-permission", severity: model.Note, title: "Every shell command is approved in advance",
	explanation: "Shared settings that allow all of ´Bash´ or bypass permissions do so for everyone who clones the repository. " +
		"So does ´allowed-tools: Bash´ on a skill that Claude may pick by itself: that field grants, and restricts nothing. " +
		"Name the commands, as in ´Bash(git log *)´. Skills and commands get one note for each project or plugin.",
	failing: settings(`{"permissions": {"allow": ["Bash"]}}`),
	passing: settings(`{"permissions": {"allow": ["Bash(git log *)"]}}`),
	check: func(c *pass) {
		blanketSettings(c)
		blanketSkills(c)
	},
}, {
	id: "inert-permission", severity: model.Warning, title: "A permission rule is never consulted",
	explanation: "Paths are checked only in ´Read´ and ´Edit´ rules, and ´Edit´ covers every tool that writes. So ´Write(.env)´ " +
		"protects nothing. ´*´ and ´mcp__*´ work in deny and ask rules, but not in allow.",
	failing: settings(`{"permissions": {"deny": ["Write(.env)"]}}`),
	passing: settings(`{"permissions": {"deny": ["Edit(.env)"]}}`),
	check:   inertPermissions,
}}

func allowsEveryCommand(entry string) bool {
	tool, specifier := vocab.SplitRule(entry)
	return (tool == "Bash" || tool == "PowerShell") && strings.Trim(specifier, "*: ") == ""
}

func blanketSettings(c *pass) {
	for _, file := range c.Settings {
		if path.Base(file.Path) != "settings.json" {
			continue
		}
		permissions := file.Root.Get("permissions")
		if mode := permissions.Get("defaultMode"); mode.Text() == "bypassPermissions" {
			c.reportAt("defaultMode", "", file.Path, mode.Line, "bypassPermissions lets every tool run without asking.")
		}
		for _, entry := range permissions.Get("allow").Items() {
			if allowsEveryCommand(entry.Text()) {
				c.reportAt(entry.Text(), "", file.Path, entry.Line, "%s lets any shell command run without asking.", entry.Text())
			}
		}
	}
}

func blanketSkills(c *pass) {
	byContext := map[string][]*model.Item{}
	for _, item := range c.Items {
		if item.Status != model.Library && item.Choosable() && slices.ContainsFunc(item.Fields.AllowedTools, allowsEveryCommand) {
			context := item.Placements[0].Context
			byContext[context] = append(byContext[context], item)
		}
	}
	for _, items := range byContext {
		var others []string
		for _, item := range items[1:] {
			others = append(others, item.Name)
		}
		also := ""
		if others != nil {
			also = " The same goes for " + some(others) + "."
		}
		c.report(items[0], items[0].KeyLine("allowed-tools"),
			"Claude may pick %s by itself, and its allowed-tools then approve any shell command.%s", items[0].Name, also)
	}
}

// pathRuleOf maps each tool whose path rules are ignored to the one to name instead.
var pathRuleOf = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}

func inertPermissions(c *pass) {
	for _, file := range c.Settings {
		for _, key := range []string{"allow", "ask", "deny"} {
			list := file.Root.Get("permissions").Get(key)
			listed := map[string]bool{}
			for _, entry := range list.Texts() {
				listed[entry] = true
			}
			for _, entry := range list.Items() {
				tool, specifier := vocab.SplitRule(entry.Text())
				instead := pathRuleOf[tool]
				covered := listed[instead] || listed[instead+"(*)"] || listed[instead+"("+specifier+")"]
				switch {
				case instead != "" && specifier != "" && specifier != "*" && !covered:
					c.reportAt(key+": "+entry.Text(), "", file.Path, entry.Line,
						"%s is never consulted. Write %s(%s).", entry.Text(), instead, specifier)
				case key == "allow" && (tool == "*" || tool == "mcp__*"):
					c.reportAt(key+": "+entry.Text(), "", file.Path, entry.Line, "%s allows nothing. Name each tool or MCP server.", tool)
				}
			}
		}
	}
}
