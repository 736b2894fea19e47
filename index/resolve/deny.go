package resolve

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
)

func denyRules(file *parse.JSONFile) []string {
	rules := file.Root.Get("permissions").Get("deny").Texts()
	return slices.DeleteFunc(rules, func(rule string) bool { return vocab.WhyDropped("deny", rule) != "" })
}

// ruleAppliesToExtensions reports whether a rule is about agents, skills or MCP servers.
func ruleAppliesToExtensions(rule string) bool {
	tool, _ := vocab.SplitRule(rule)
	return tool == "Agent" || tool == "Skill" || tool == "*" || strings.HasPrefix(tool, "mcp__")
}

// applyDenyRules applies the deny rules of the settings. A denied agent does not load. A denied skill or server still loads and a
// person can still start it, but Claude may not use it.
func (s settingsFiles) applyDenyRules(m *model.Member) {
	if !m.Item.Kind.Callable() && m.Item.Kind != model.MCP {
		return
	}
	for _, file := range s {
		for _, rule := range denyRules(file) {
			if !ruleDeniesMember(rule, m) {
				continue
			}
			if reason := "The deny rule " + rule + " in " + file.Path; m.Item.Kind == model.Agent {
				downgradeStatus(&m.Placement, model.Ignored, reason+" blocks it.", "")
			} else {
				m.Barred = reason + " keeps Claude from using it."
			}
			return
		}
	}
}

func ruleDeniesMember(rule string, m *model.Member) bool {
	tool, specifier := vocab.SplitRule(rule)
	every := specifier == "" || specifier == "*"
	switch kind := m.Item.Kind; {
	case tool == "*":
		return true
	case kind == model.MCP:
		server := strings.TrimSuffix(tool, "__*")
		return every && (tool == "mcp__*" || server == "mcp__"+strings.ReplaceAll(m.Name, ":", "_"))
	case kind == model.Agent:
		return tool == "Agent" && (every || specifier == m.Name)
	case tool != "Skill":
		return false
	}
	// A rule with arguments, such as "deploy prod", denies only calls with those arguments. A rule such as "kit:*" denies
	// every name with that prefix.
	name, isPrefix := strings.CutSuffix(strings.TrimSuffix(strings.TrimPrefix(specifier, "/"), " *"), ":*")
	return every || name == m.Name || isPrefix && strings.HasPrefix(m.Name, name+":") || m.Plugin == "" && slices.Contains(m.Aliases, name)
}
