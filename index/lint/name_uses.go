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

// nameReference is a place where a matcher, a permission rule or a setting names an agent, a skill or a command.
type nameReference struct {
	name    string
	isAgent bool
	// partial is true if name is a pattern that can also match part of a longer name.
	partial bool
	// relied is true if the reference is in a file that the team shares, and has no effect unless the named item exists.
	relied bool
	// by is the item whose file contains the reference. It is nil if the reference is in a settings file.
	by   *model.Item
	path string
	line int
	// what describes the place at the start of the finding's message, as in "This deny rule".
	what string
}

func collectNameReferences(c *pass) (all []nameReference) {
	for _, item := range c.Items {
		if !isChecked(item) {
			continue
		}
		all = append(all, namesInHookMatcher(item)...)
		if item.Kind == model.Plugin {
			all = append(all, namesInPluginAgentSetting(c, item)...)
		}
		inList := func(key string, rules []string) {
			for _, rule := range rules {
				for _, n := range namesInPermissionRule(rule, nameReference{by: item, path: item.Path}) {
					n.what, n.line = "Its "+key+" list", lineOfListEntry(item, key, n.name)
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
		all = append(all, namesInSettingsFile(file)...)
	}
	return all
}

func namesInAgentSetting(settings *parse.Node, file string, by *model.Item) []nameReference {
	node := settings.Get("agent")
	if node.Text() == "" {
		return nil
	}
	return []nameReference{{
		name: node.Text(), isAgent: true, relied: isSharedSettingsFile(file), by: by, path: file, line: node.Line, what: "The agent setting",
	}}
}

// namesInPluginAgentSetting reads the agent setting of a plugin's manifest, and of the settings.json beside it.
func namesInPluginAgentSetting(c *pass, plugin *model.Item) (all []nameReference) {
	if path.Base(plugin.Path) == "plugin.json" && strings.Contains(plugin.Source, `"agent"`) {
		all = namesInAgentSetting(parse.JSON(plugin.Path, plugin.Source, new(fault.List)).Root.Get("settings"), plugin.Path, plugin)
	}
	file := source.Join(plugin.Root, "settings.json")
	if entry, found := c.Tree.Lookup(plugin.Root, "settings.json"); found && entry.Type.IsRegular() && !c.Tree.Excluded(file, false) {
		text, _ := discover.ReadText(c.Tree, file, new(fault.List))
		all = append(all, namesInAgentSetting(parse.JSON(file, text, new(fault.List)).Root, file, plugin)...)
	}
	return all
}

func namesInSettingsFile(file *parse.JSONFile) []nameReference {
	all := namesInAgentSetting(file.Root, file.Path, nil)
	for _, key := range []string{"allow", "ask", "deny"} {
		for _, entry := range file.Root.Get("permissions").Get(key).Items() {
			all = append(all, namesInPermissionRule(entry.Text(),
				nameReference{path: file.Path, line: entry.Line, what: "This " + key + " rule"})...)
		}
	}
	return all
}

func isSharedSettingsFile(file string) bool { return !strings.Contains(path.Base(file), ".local.") }

// lineOfListEntry returns the line number of one entry of a frontmatter list. The entry may be on a later line than the list's key.
func lineOfListEntry(item *model.Item, key, name string) int {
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

// namesInPermissionRule returns the agent or skill names that a permission rule such as Agent(a, b) or Skill(x *) refers to.
func namesInPermissionRule(rule string, at nameReference) (all []nameReference) {
	switch tool, specifier := vocab.SplitRule(rule); tool {
	case "Agent":
		for name := range strings.SplitSeq(specifier, ",") {
			at.name, at.isAgent = strings.TrimSpace(name), true
			all = append(all, at)
		}
	case "Skill", "SlashCommand":
		name, _, _ := strings.Cut(specifier, " ")
		// The pattern "x:*" can mean the skill x with any arguments, or every skill whose name has the prefix "x:".
		at.name, at.partial = strings.CutSuffix(strings.TrimPrefix(name, "/"), ":*")
		all = append(all, at)
	}
	return all
}

var anchoredList = regexp.MustCompile(`^\^(?:\((?:\?:)?([^()]+)\)|([^|]+))\$$`)

// namesInHookMatcher returns the agent or skill names in a hook's matcher, if the hook's event is matched against such names.
func namesInHookMatcher(item *model.Item) (all []nameReference) {
	h := item.Handler
	if h == nil || !slices.Contains([]string{"SubagentStart", "SubagentStop", "UserPromptExpansion"}, h.Event) {
		return nil
	}
	list, partial := h.Matcher, !exactNames.MatchString(h.Matcher)
	if parts := anchoredList.FindStringSubmatch(list); parts != nil {
		list, partial = parts[1]+parts[2], false
	}
	names := splitMatcherNames(list)
	if slices.ContainsFunc(names, func(name string) bool { return !literalName.MatchString(name) }) {
		return nil
	}
	for _, name := range names {
		all = append(all, nameReference{
			name: name, isAgent: h.Event != "UserPromptExpansion", partial: partial, relied: isSharedSettingsFile(item.Path) &&
				item.Status != model.Library,
			by: item, path: item.Path, line: h.MatcherLine, what: "This " + h.Event + " matcher",
		})
	}
	return all
}
