package loads

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// reachOf works out what an agent has once it is dispatched in a context.
func reachOf(s *snapshot.Snapshot, agent *model.Item, context *model.Context) model.Reach {
	reach := toolsOf(agent.Fields)
	has := func(tool string) bool {
		covers := func(rule string) bool {
			return rule == tool || rule == "mcp__*" && strings.HasPrefix(tool, "mcp__") || rule == tool+"__*"
		}
		return !slices.ContainsFunc(reach.Removed, covers) &&
			(reach.Tools == nil || slices.ContainsFunc(reach.Tools, func(rule string) bool { return rule == tool || strings.HasPrefix(rule, tool+"__") }))
	}
	callsSkills, callsAgents := has("Skill"), has("Agent")
	for member := range context.All() {
		switch server := member.Item.Server; {
		case server != nil:
			mine := server.Owner == agent.ID || server.Owner == "" && has(serverTool(member.Name))
			if mine && member.Status.Usable() {
				reach.Servers = append(reach.Servers, member.Name)
			}
		case member.Item == agent || !member.Choosable():
		case member.Item.Kind == model.Agent && callsAgents:
			reach.Agents++
		case member.Item.Kind != model.Agent && callsSkills:
			reach.Skills++
		}
	}
	for _, edge := range s.Graph().Out(agent.ID) {
		if edge.Type == model.Preload {
			reach.Preloads = append(reach.Preloads, model.Link{Edge: edge, Other: s.Ref(edge.To)})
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

func toolsOf(fields model.Fields) (reach model.Reach) {
	for _, rule := range fields.DisallowedTools {
		tool, _ := vocab.SplitRule(rule) // a specifier changes nothing: the whole tool goes
		reach.Removed = ask.AppendNew(reach.Removed, tool)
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
			reach.Withheld = ask.AppendNew(reach.Withheld, tool)
		default:
			reach.Tools = ask.AppendNew(reach.Tools, tool)
		}
	}
	return reach
}

// AgentStart estimates what an agent's own context holds before its task.
func AgentStart(s *snapshot.Snapshot, id string) (model.AgentStart, error) {
	agent, err := ask.Item(s, id)
	if err != nil {
		return model.AgentStart{}, err
	}
	if agent.Kind != model.Agent {
		return model.AgentStart{}, ask.NotFound("%s is not an agent", agent.Name)
	}
	context := sessionOf(s, agent)
	start := model.AgentStart{Reach: reachOf(s, agent, context)}
	add := func(label string, item *model.Ref, tokens int) {
		start.Parts, start.Tokens = append(start.Parts, model.StartPart{Label: label, Item: item, Tokens: tokens}), start.Tokens+tokens
	}
	add("Its prompt", nil, model.Tokens(agent.Body))
	for _, preload := range start.Reach.Preloads {
		if preload.State == model.Resolved {
			add("Preloaded", preload.Other, model.Tokens(s.Item(preload.To).Body))
		}
	}
	cost := weighContext(s, context, model.DefaultContextWindow)
	if standing := cost.Always[instructionsShare].Tokens + cost.Always[rulesShare].Tokens; standing > 0 && !agent.Fields.OmitClaudeMD {
		add("Instructions and rules", nil, standing)
	}
	if start.Reach.Skills > 0 {
		add("Skill listing", nil, cost.Always[skillListingShare].Tokens)
	}
	if start.Reach.Agents > 0 {
		add("Agent listing", nil, cost.Always[agentListingShare].Tokens)
	}
	return start, nil
}

// sessionOf picks the context in which an item usually runs: the first that
// holds it, which for an enabled plugin is the project and not the plugin alone.
func sessionOf(s *snapshot.Snapshot, item *model.Item) *model.Context {
	for _, context := range s.Repo(item.Repo).Catalog.Contexts {
		if item.Plugin != "" && ask.Holds(context, item) {
			return context
		}
	}
	return s.Context(item.Placements[0].Context)
}
