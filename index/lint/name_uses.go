package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// nameUse is a place where a matcher, a permission rule or a setting names an agent, a skill or a command.
type nameUse struct {
	name    string
	isAgent bool
	// partial is set for a regular expression, which a longer name satisfies too.
	partial bool
	// relied is set where a file that the team shares has no effect unless the named item exists.
	relied bool
	// by is the item that names it, or nil for a settings file.
	by   *model.Item
	path string
	line int
	// what describes the place at the start of the finding's message, as in "This deny rule".
	what string
}

func nameUses(c *pass) (all []nameUse) {
	for _, item := range c.Items {
		if !isChecked(item) {
			continue
		}
		all = append(all, matched(item)...)
		if item.Kind == model.Plugin {
			all = append(all, pluginAgent(c, item)...)
		}
		inList := func(key string, rules []string) {
			for _, rule := range rules {
				for _, n := range permitted(rule, nameUse{by: item, path: item.Path}) {
					n.what, n.line = "Its "+key+" list", lineNaming(item, key, n.name)
					all = append(all, n)
				}
			}
		}
		inList("tools", item.Fields.Tools)
		inList("allowed-tools", item.Fields.AllowedTools)
		if item.Kind != model.Agent { // on an agent, such an entry removes the whole tool whatever it names
			inList("disallowed-tools", item.Fields.DisallowedTools)
		}
	}
	for _, file := range c.Settings {
		all = append(all, inSettings(file)...)
	}
	return all
}

func agentSetting(settings *parse.Node, file string, by *model.Item) []nameUse {
	node := settings.Get("agent")
	if node.Text() == "" {
		return nil
	}
	return []nameUse{{
		name: node.Text(), isAgent: true, relied: isShared(file), by: by, path: file, line: node.Line, what: "The agent setting",
	}}
}

// pluginAgent reads the agent setting of a plugin's manifest, and of the settings.json beside it.
func pluginAgent(c *pass, plugin *model.Item) (all []nameUse) {
	if path.Base(plugin.Path) == "plugin.json" && strings.Contains(plugin.Source, `"agent"`) {
		all = agentSetting(parse.JSON(plugin.Path, plugin.Source, new(fault.List)).Root.Get("settings"), plugin.Path, plugin)
	}
	file := source.Join(plugin.Root, "settings.json")
	if entry, found := c.Tree.Lookup(plugin.Root, "settings.json"); found && entry.Type.IsRegular() && !c.Tree.Excluded(file, false) {
		text, _ := discover.ReadText(c.Tree, file, new(fault.List))
		all = append(all, agentSetting(parse.JSON(file, text, new(fault.List)).Root, file, plugin)...)
	}
	return all
}

func inSettings(file *parse.JSONFile) []nameUse {
	all := agentSetting(file.Root, file.Path, nil)
	for _, key := range []string{"allow", "ask", "deny"} {
		for _, entry := range file.Root.Get("permissions").Get(key).Items() {
			all = append(all, permitted(entry.Text(), nameUse{path: file.Path, line: entry.Line, what: "This " + key + " rule"})...)
		}
	}
	return all
}

func isShared(file string) bool { return !strings.Contains(path.Base(file), ".local.") }

// lineNaming finds an entry of a frontmatter list, which may lie below its key.
func lineNaming(item *model.Item, key, name string) int {
	start, number := item.KeyLine(key), 0
	for line := range strings.Lines(item.Source) {
		number++
		if number >= item.BodyLine {
			break
		} else if number >= start && strings.Contains(line, name) {
			return number
		}
	}
	return start
}

// permitted lists the names in an Agent(a, b) or Skill(x *) rule.
func permitted(rule string, at nameUse) (all []nameUse) {
	switch tool, specifier := vocab.SplitRule(rule); tool {
	case "Agent":
		for name := range strings.SplitSeq(specifier, ",") {
			at.name, at.isAgent = strings.TrimSpace(name), true
			all = append(all, at)
		}
	case "Skill", "SlashCommand":
		name, _, _ := strings.Cut(specifier, " ")
		// "x:*" is x with any arguments, or all that has the prefix x.
		at.name, at.partial = strings.CutSuffix(strings.TrimPrefix(name, "/"), ":*")
		all = append(all, at)
	}
	return all
}

var anchoredList = regexp.MustCompile(`^\^(?:\((?:\?:)?([^()]+)\)|([^|]+))\$$`)

// matched lists the names in a hook's matcher, where its event matches agents or skills.
func matched(item *model.Item) (all []nameUse) {
	h := item.Handler
	if h == nil || !slices.Contains([]string{"SubagentStart", "SubagentStop", "UserPromptExpansion"}, h.Event) {
		return nil
	}
	list, partial := h.Matcher, !exactNames.MatchString(h.Matcher)
	if parts := anchoredList.FindStringSubmatch(list); parts != nil {
		list, partial = parts[1]+parts[2], false
	}
	names := splitNames(list)
	if slices.ContainsFunc(names, func(name string) bool { return !literalName.MatchString(name) }) {
		return nil
	}
	for _, name := range names {
		all = append(all, nameUse{
			name: name, isAgent: h.Event != "UserPromptExpansion", partial: partial, relied: isShared(item.Path) && item.Status != model.Library,
			by: item, path: item.Path, line: h.MatcherLine, what: "This " + h.Event + " matcher",
		})
	}
	return all
}
