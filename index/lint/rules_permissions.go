package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

var permissionRules = []rule{{
	id: "blanket-permission", severity: model.Note, title: "Every shell command is approved in advance",
	explanation: "Shared settings that allow all of ´Bash´ do so for everyone who clones the repository. " +
		"So does ´allowed-tools: Bash´ on a skill that Claude may pick by itself: that field grants, and restricts nothing. " +
		"Name the commands, as in ´Bash(git log *)´. Skills and commands get one note for each project or plugin.",
	failing: settings(`{"permissions": {"allow": ["Bash"]}}`),
	passing: settings(`{"permissions": {"allow": ["Bash(git log *)"]}}`),
	check: func(c *pass) {
		reportOverlyPermissiveSettings(c)
		reportSkillsAllowingAnyCommand(c)
	},
}, {
	id: "inert-permission", severity: model.Warning, title: "A permission rule is never consulted",
	explanation: "Paths are checked only in ´Read´ and ´Edit´ rules, and ´Edit´ covers every tool that writes. So ´Write(.env)´ " +
		"protects nothing. ´*´ and ´mcp__*´ work in deny and ask rules, but not in allow. Claude Code drops a rule with a tool in " +
		"lower case, empty or unclosed brackets, a URL in ´WebFetch´, or a pattern on an MCP tool. The rest of the file still applies.",
	failing: settings(`{"permissions": {"deny": ["Write(.env)"]}}`),
	passing: settings(`{"permissions": {"deny": ["Edit(.env)"]}}`),
	fix:     fix{"Names ´Edit´ or ´Read´ in a path rule.", fixPathRule},
	check:   reportIneffectivePermissions,
}, {
	id: "misplaced-prefix-mark", severity: model.Note, title: "A permission rule has :* before its end",
	explanation: "´:*´ means \"and any arguments\" only at the end of a rule. Elsewhere the command must hold that colon, and older " +
		"versions of Claude Code skip the rule. Write a space and ´*´ instead, unless the colon is meant.",
	failing: settings(`{"permissions": {"deny": ["Bash(git push:* --force)"]}}`),
	passing: settings(`{"permissions": {"deny": ["Bash(git push * --force)"]}}`),
	check:   misplacedPrefixMarks,
}, {
	id: "inert-setting", severity: model.Note, title: "A setting has no effect",
	explanation: "Since Claude Code 2.1.257, the ´defaultMode´ values ´bypassPermissions´ and ´auto´ count only in personal or managed " +
		"settings. ´claudeMdExcludes´ is matched against absolute paths, so a pattern starts with ´**/´ or ´/´.",
	failing: settings(`{"claudeMdExcludes": ["team/CLAUDE.md"]}`),
	passing: settings(`{"claudeMdExcludes": ["**/team/CLAUDE.md"]}`),
	check:   reportIneffectiveSettings,
}}

// mayMatchAbsolute finds a glob that starts at a root or a drive, or that could.
var mayMatchAbsolute = regexp.MustCompile(`^(?:\*\*|[/\\{(!~]|[A-Za-z]:)`)

func reportIneffectiveSettings(c *pass) {
	for _, file := range c.Settings {
		mode := file.Root.Get("permissions").Get("defaultMode")
		if c.Repo != source.HomeName && (mode.Text() == "bypassPermissions" || mode.Text() == "auto") {
			c.reportAt("defaultMode", "", file.Path, mode.Line,
				"defaultMode %s has no effect in a project's settings, since Claude Code 2.1.257.", mode.Text())
		}
		for _, pattern := range file.Root.Get("claudeMdExcludes").Items() {
			if text := pattern.Text(); text != "" && !mayMatchAbsolute.MatchString(text) {
				c.reportAt(text, "", file.Path, pattern.Line, "%s excludes nothing, since it is matched against absolute paths. Write **/%s.",
					text, strings.TrimPrefix(text, "./"))
			}
		}
	}
}

func allowsEveryCommand(entry string) bool {
	tool, specifier := vocab.SplitRule(entry)
	return (tool == "Bash" || tool == "PowerShell") && strings.Trim(specifier, "*: ") == ""
}

func reportOverlyPermissiveSettings(c *pass) {
	for _, file := range c.Settings {
		if path.Base(file.Path) != "settings.json" {
			continue
		}
		permissions := file.Root.Get("permissions")
		if mode := permissions.Get("defaultMode"); mode.Text() == "bypassPermissions" && c.Repo == source.HomeName {
			c.reportAt("defaultMode", "", file.Path, mode.Line, "`bypassPermissions` lets every tool run without asking.")
		}
		for _, entry := range permissions.Get("allow").Items() {
			if allowsEveryCommand(entry.Text()) && vocab.WhyDropped("allow", entry.Text()) == "" {
				c.reportAt(entry.Text(), "", file.Path, entry.Line, "%s lets any shell command run without asking.", entry.Text())
			}
		}
	}
}

func reportSkillsAllowingAnyCommand(c *pass) {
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
			also = " The same goes for " + formatTruncatedList(others) + "."
		}
		c.report(items[0], items[0].KeyLine("allowed-tools"),
			"Claude may pick %s by itself, and its allowed-tools then approve any shell command.%s", items[0].Name, also)
	}
}

func misplacedPrefixMarks(c *pass) {
	for _, file := range c.Settings {
		for _, key := range []string{"allow", "ask", "deny"} {
			for _, entry := range file.Root.Get("permissions").Get(key).Items() {
				if tool, specifier := vocab.SplitRule(entry.Text()); tool == "Bash" && strings.Contains(specifier, ":* ") {
					c.reportAt(key+": "+entry.Text(), "", file.Path, entry.Line,
						"%s matches only commands that hold the colon, since :* is special only at the end.", entry.Text())
				}
			}
		}
	}
}

// pathRuleOf maps each tool whose path rules are ignored to the one to name instead.
var pathRuleOf = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}

func reportIneffectivePermissions(c *pass) {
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
				switch why := vocab.WhyDropped(key, entry.Text()); {
				case why != "":
					c.reportAt(key+": "+entry.Text(), "", file.Path, entry.Line, "Claude Code drops the %s rule %s. %s", key, entry.Text(), why)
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
