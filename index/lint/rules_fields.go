package lint

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

var fieldRules = []rule{{
	id: "inert-field", severity: model.Warning, title: "A field does nothing here",
	explanation: "The field belongs to another kind of file, or needs another field beside it, and Claude Code ignores it without a " +
		"word. An agent is restricted by ´tools´ and ´disallowedTools´. A skill or command has ´allowed-tools´, which pre-approves, and " +
		"´disallowed-tools´, which removes. Use the field that the message names.",
	failing: agent(criticAgent + "\nallowed-tools: Read, Grep"),
	passing: agent(criticAgent + "\ntools: Read, Grep"),
	fix: fix{"Renames an agent's ´allowed-tools´ if it lists working tools, a rule's ´globs´, and a skill's ´tools´ unless " +
		"that would approve every shell command.", fixInertField},
	checkItem: reportIneffectiveFields,
}, {
	id: fault.MisspeltKey, severity: model.Warning, title: "A key is misspelt",
	explanation: "Keys must match exactly, and any other is ignored. Those of skills and commands are in kebab-case, but for " +
		"´when_to_use´; those of agents, settings and manifests are in camelCase. Correct the spelling.",
	failing: skill(describes + "\ndisable_model_invocation: true"),
	passing: skill(describes + "\ndisable-model-invocation: true"),
	fix:     fix{"Corrects the key, unless the right one is set too.", fixMisspeltKey},
	checkItem: func(c *pass, item *model.Item) {
		for _, key := range item.Frontmatter {
			if meant := suggestFrontmatterKey(item, key); meant != "" {
				c.reportAbout(key.Name, item, key.Line, "`%s` is ignored. The key is spelt `%s`.", key.Name, meant)
			}
		}
	},
}, {
	id: "lost-in-plugin", severity: model.Warning, title: "A plugin's agent loses a field",
	explanation: "An agent that ships in a plugin cannot set ´permissionMode´, ´hooks´, ´mcpServers´ or ´initialPrompt´. " +
		"Declare hooks and servers in the plugin itself, or keep the agent in ´.claude/agents´.",
	failing:   kitPlugin + definition("kit/agents/critic.md", criticAgent+"\npermissionMode: acceptEdits", "Find the weak points."),
	passing:   agent(criticAgent + "\npermissionMode: acceptEdits"),
	fix:       fix{"Deletes a ´permissionMode´ that would only save questions. One that restricts the agent stays.", dropPermissionMode},
	checkItem: reportFieldsIgnoredInPlugin,
}, {
	id: "whole-tool-removed", severity: model.Warning, title: "disallowedTools removes more than it says",
	explanation: "In an agent's ´disallowedTools´ the part in brackets is dropped, so ´Bash(rm *)´ removes all of Bash. " +
		"To forbid one command, use a deny rule in the settings or a ´PreToolUse´ hook.",
	failing: agent(criticAgent + "\ndisallowedTools: Bash(rm *)"),
	passing: agent(criticAgent) + settings(`{"permissions": {"deny": ["Bash(rm *)"]}}`),
	checkItem: func(c *pass, item *model.Item) {
		for _, entry := range item.Fields.DisallowedTools {
			if tool, specifier := vocab.SplitRule(entry); item.Kind == model.Agent && specifier != "" && specifier != "*" {
				c.reportAbout(entry, item, item.KeyLine("disallowedTools"),
					"%s removes the whole %s tool, not only the calls that match.", entry, tool)
			}
		}
	},
}, {
	id: "unreachable", severity: model.Warning, title: "Nobody can start a skill",
	explanation: "´disable-model-invocation: true´ hides it from the model and bars preloading, and ´user-invocable: " +
		"false´ hides it from people. Remove one of the two. A skill that another item refers to is not reported, since it may be read " +
		"as a file.",
	failing: skill(describes + "\ndisable-model-invocation: true\nuser-invocable: false"),
	passing: skill(describes + "\nuser-invocable: false"),
	check:   reportItemsNobodyCanStart,
}, {
	id: "unknown-key", severity: model.Note, title: "A key is not one that Claude Code reads",
	explanation: "The key is ignored, unless it is newer than this skillatlas. Put your own data under ´metadata´. Labels such as " +
		"´version´ and ´tags´ are not reported, nor is a key that three or more files of the repository use.",
	failing: skill(describes + "\ntimeout: 30"),
	passing: skill(describes + "\nversion: 2\nmetadata: {timeout: 30}"),
	check:   reportUnknownKeys,
}}

func reportIneffectiveFields(c *pass, item *model.Item) {
	for _, key := range item.Frontmatter {
		if why := whyFieldHasNoEffect(item, key); why != "" {
			c.reportAbout(key.Name, item, key.Line, "%s", why)
		}
	}
}

// whyFieldHasNoEffect explains why a frontmatter key does not have the effect that its author expects. It returns "" if the key works.
func whyFieldHasNoEffect(item *model.Item, key model.Key) string {
	if key.Value == "" || key.Value == "[]" {
		return ""
	}
	f, slash := &item.Fields, item.Kind == model.Skill || item.Kind == model.Command
	switch name, field := key.Name, "`"+key.Name+"`"; {
	case item.Kind == model.Command && item.Status == model.Library && name == "agent":
		// An agent key without context: fork may be meant for OpenCode, whose commands accept the agent key alone.
	case slash && !f.Fork && (name == "agent" && f.Agent != "" || name == "background" && *f.Background):
		return field + " applies only with `context: fork`. Without that line, this runs in the main conversation."
	case key.Known:
	case item.Kind == model.Agent && typo.Plain(name) == "allowedtools" && f.Tools == nil && key.Value != "*":
		advice := "Rename it to `tools`."
		if why := whyListCannotBeTools(item, key); why != "" {
			advice = "An agent's key is `tools`, but correct the list before you rename it: " + why + "."
		}
		return field + " does nothing on an agent, so this one keeps every tool. " + advice
	case slash && name == "tools" && f.AllowedTools == nil && listsClaudeCodeTools(key.Value):
		return "`tools` does nothing on a " + string(item.Kind) + ". To limit it, list the other tools under `disallowed-tools`. " +
			"`allowed-tools` limits nothing: it lets tools run without asking."
	case slash && setsAgentField(key):
		return field + " is read only on an agent. To get its effect, set `context: fork`, and name such an agent under `agent`."
	case item.Kind == model.Agent && name == "disable-model-invocation" && key.Value == "true":
		return "`disable-model-invocation` does nothing on an agent, so Claude can still delegate to it. " +
			"A deny rule, Agent(" + item.Name + "), stops that."
	case item.Kind == model.Command && name == "paths":
		return "`paths` does nothing on a command. Make it a skill."
	case item.Kind == model.Rule && name == "globs" && f.Paths == nil && !hasAlwaysApplySet(item):
		return "`globs` is Cursor's key, so this rule always loads. Rename it to `paths`."
	}
	return ""
}

// listsClaudeCodeTools reports whether a value lists Claude Code's tools, and not, say, supported editors.
func listsClaudeCodeTools(value string) bool {
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \n,[]\"'(", r) })
	return slices.ContainsFunc(words, vocab.Tools.Has)
}

func setsAgentField(key model.Key) bool {
	field, known := vocab.FieldOf(model.Agent, key.Name)
	return known && (key.Name == "maxTurns" || key.Name != "color" && key.Value != "default" && field.Values.Has(key.Value))
}

func hasAlwaysApplySet(item *model.Item) bool {
	key, _ := item.Key("alwaysApply")
	return key.Value == "true"
}

// suggestFrontmatterKey returns the key that an unknown one misspells, or "" if there is none or the typo changes nothing.
func suggestFrontmatterKey(item *model.Item, key model.Key) string {
	if key.Known || key.Value == "" {
		return ""
	}
	var keys []string
	for _, field := range vocab.Fields(item.Kind) {
		if field.Default != key.Value && !slices.Contains([]string{"license", "compatibility", "metadata"}, field.Key) {
			keys = append(keys, field.Key)
		}
	}
	meant := typo.Closest(key.Name, keys)
	if meant == "" {
		return ""
	}
	if _, set := item.Key(meant); set {
		return ""
	}
	return meant
}

func reportFieldsIgnoredInPlugin(c *pass, item *model.Item) {
	if item.Kind != model.Agent || slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Plugin == "" }) {
		return
	}
	for _, key := range item.Frontmatter {
		field, _ := vocab.FieldOf(model.Agent, key.Name)
		if field.NotInPlugins && !slices.Contains([]string{"", "default", "[]", "{}"}, key.Value) {
			c.reportAbout(key.Name, item, key.Line, "`%s` is ignored, because the agent ships in the plugin %s.", key.Name, item.Plugin)
		}
	}
}

func reportItemsNobodyCanStart(c *pass) {
	referred := map[string]bool{}
	for _, edge := range c.Edges {
		referred[edge.To] = true
	}
	for _, item := range c.Items {
		if isChecked(item) && item.Fields.DisableModelInvocation && item.Fields.HiddenFromMenu && !referred[item.ID] {
			c.report(item, item.KeyLine("user-invocable"),
				"With `disable-model-invocation: true` and `user-invocable: false`, neither Claude nor a person can start it.")
		}
	}
}

// labels lists the frontmatter keys that only describe a file to people, so that nobody expects the keys to have an effect.
var labels = vocab.Names(strings.Fields(`name description version author authors license compatibility metadata title tags keywords
	category homepage repository source sources origin created updated date status display-name default-enabled fallback`))

// teamKeyFiles is how many files must use an unknown frontmatter key before the key counts as a team's convention and not as a mistake.
const teamKeyFiles = 3

func reportUnknownKeys(c *pass) {
	uses := map[string]int{}
	for _, item := range c.Items {
		for _, key := range item.Frontmatter {
			uses[key.Name]++
		}
	}
	for _, item := range c.Items {
		var names, marked []string
		for _, key := range item.Frontmatter {
			// A key that belongs to another kind of file is a common mistake, so its frequency does not make it a team's
			// convention.
			common := uses[key.Name] >= teamKeyFiles && !isFieldOfAnyKind(key.Name)
			if !key.Known && !common && !labels.Has(key.Name) && isChecked(item) && whyFieldHasNoEffect(item, key) == "" &&
				suggestFrontmatterKey(item, key) == "" {
				names, marked = append(names, key.Name), append(marked, "`"+key.Name+"`")
			}
		}
		if names != nil {
			c.report(item, item.KeyLine(names[0]), "Claude Code does not read %s on this %s.", formatTruncatedList(marked), item.Kind)
		}
	}
}

func isFieldOfAnyKind(key string) bool {
	_, ofSkill := vocab.FieldOf(model.Skill, key)
	_, ofAgent := vocab.FieldOf(model.Agent, key)
	return ofSkill || ofAgent
}
