package health

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// accessOf works out the tools, skills, agents and servers that an agent can use when it is dispatched in a session.
func reachOf(s *index.Snapshot, agent *model.Item, in *session) AgentAccess {
	reach := toolsOf(agent.Fields)
	has := func(tool string) bool {
		covers := func(rule string) bool {
			return rule == tool || rule == "mcp__*" && strings.HasPrefix(tool, "mcp__") || rule == tool+"__*"
		}
		return !slices.ContainsFunc(reach.Removed, covers) &&
			(reach.Tools == nil || slices.ContainsFunc(reach.Tools,
				func(rule string) bool { return rule == tool || strings.HasPrefix(rule, tool+"__") }))
	}
	for _, member := range in.servers {
		if owner := member.Item.Server.Owner; owner == agent.ID || owner == "" && has(serverTool(member.Name)) {
			reach.Servers = append(reach.Servers, member.Name)
		}
	}
	if has("Skill") {
		reach.Skills = in.skills
	}
	if has("Agent") {
		reach.Agents = len(in.agents)
		if in.agents[agent] {
			reach.Agents--
		}
	}
	for _, edge := range s.Graph().Out(agent.ID) {
		if edge.Type == model.Preload {
			reach.Preloads = append(reach.Preloads, index.Link{Edge: edge, Other: s.Ref(edge.To)})
		}
	}
	return reach
}

// serverTool is the prefix of a server's tools.
func serverTool(server string) string {
	return "mcp__" + strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, server)
}

func toolsOf(fields model.Fields) (reach AgentAccess) {
	for _, rule := range fields.DisallowedTools {
		tool, _ := vocab.SplitRule(rule) // The whole tool is removed, even if the rule has a specifier.
		reach.Removed = question.AppendNew(reach.Removed, tool)
	}
	if fields.Tools == nil {
		return reach
	}
	rules := fields.Tools
	if fields.Memory != "" {
		rules = slices.Concat(rules, []string{"Read", "Write", "Edit"})
	}
	reach.Tools = []string{}
	for _, rule := range rules {
		switch tool, _ := vocab.SplitRule(rule); {
		case slices.Contains(reach.Removed, tool):
		case vocab.WithheldTools.Has(tool) && (tool != "ExitPlanMode" || fields.PermissionMode != "plan"):
			reach.Withheld = question.AppendNew(reach.Withheld, tool)
		default:
			reach.Tools = question.AppendNew(reach.Tools, tool)
		}
	}
	return reach
}

// AgentStartOf estimates what an agent's own context holds before its task.
func AgentStartOf(s *index.Snapshot, id string) (AgentStart, error) {
	agent, err := s.ItemByID(id)
	if err != nil {
		return AgentStart{}, err
	}
	if agent.Kind != model.Agent {
		return AgentStart{}, question.NotFound("%s is not an agent", agent.Name)
	}
	context := usualContext(s, agent)
	start := AgentStart{Access: reachOf(s, agent, sessionIn(s, context))}
	add := func(label string, item *model.Ref, tokens int) {
		start.Parts, start.Tokens = append(start.Parts, StartPart{Label: label, Item: item, Tokens: tokens}), start.Tokens+tokens
	}
	add("Its prompt", nil, model.Tokens(agent.Body))
	for _, preload := range start.Access.Preloads {
		if preload.State == model.Resolved {
			add("Preloaded", preload.Other, model.Tokens(s.Item(preload.To).Body))
		}
	}
	always := sessionIn(s, context).weights().within(context.Budget(model.DefaultContextWindow))
	if standing := always[instructionsShare].Tokens + always[rulesShare].Tokens; standing > 0 && !agent.Fields.OmitClaudeMD {
		add("Instructions and rules", nil, standing)
	}
	if start.Access.Skills > 0 {
		add("Skill listing", nil, always[skillListingShare].Tokens)
	}
	if start.Access.Agents > 0 {
		add("Agent listing", nil, always[agentListingShare].Tokens)
	}
	return start, nil
}

// usualContext picks the context in which an item usually runs: the first that
// holds it, which for an enabled plugin is the project and not the plugin alone.
func usualContext(s *index.Snapshot, item *model.Item) *model.Context {
	if item.Plugin != "" {
		for _, context := range s.ContextsOf(item) {
			if context.Repo == item.Repo {
				return context
			}
		}
	}
	return s.Context(item.Placements[0].Context)
}
