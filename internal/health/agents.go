package health

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// AgentStart estimates the tokens in an agent's context window before the agent receives its task.
type AgentStart struct {
	Parts  []StartPart `json:"parts"`
	Tokens int         `json:"tokens"`
	Access AgentAccess `json:"reach"`
}

// StartPart is one text in an agent's context, with its estimated tokens.
type StartPart struct {
	Label  string     `json:"label"`
	Item   *model.Ref `json:"item,omitempty"`
	Tokens int        `json:"tokens"`
}

// AgentAccess lists the tools, skills, agents and MCP servers that an agent can use when it runs as a subagent.
type AgentAccess struct {
	// Tools lists the agent's tools. It is null if the agent has every tool except the tools in Removed.
	Tools   []string `json:"tools"`
	Removed []string `json:"removed,omitempty"`
	// Withheld holds the tools that the agent lists, but that Claude Code never gives to a subagent.
	Withheld []string `json:"withheld,omitempty"`
	// Skills and Agents count the skills and agents that this agent can call. Each count is 0 if the agent lacks the Skill or Agent tool.
	Skills int `json:"skills"`
	Agents int `json:"agents"`
	// Servers lists the MCP servers whose tools the agent can use.
	Servers  []string     `json:"servers,omitempty"`
	Preloads []index.Link `json:"preloads,omitempty"`
}

// resolveAgentAccess works out the tools, skills, agents and servers that an agent can use when it is dispatched in a session.
func resolveAgentAccess(s *index.Snapshot, agent *model.Item, in *contextSummary) AgentAccess {
	access := toolAccessFromFrontmatter(agent.Fields)
	has := func(tool string) bool {
		covers := func(rule string) bool {
			return rule == tool || rule == "mcp__*" && strings.HasPrefix(tool, "mcp__") || rule == tool+"__*"
		}
		return !slices.ContainsFunc(access.Removed, covers) &&
			(access.Tools == nil || slices.ContainsFunc(access.Tools,
				func(rule string) bool { return rule == tool || strings.HasPrefix(rule, tool+"__") }))
	}
	for _, member := range in.servers {
		if owner := member.Item.Server.Owner; owner == agent.ID || owner == "" && has(mcpToolPrefix(member.Name)) {
			access.Servers = append(access.Servers, member.Name)
		}
	}
	if has("Skill") {
		access.Skills = in.skills
	}
	if has("Agent") {
		access.Agents = len(in.agents)
		if in.agents[agent] {
			access.Agents--
		}
	}
	for _, edge := range s.Graph().Out(agent.ID) {
		if edge.Type == model.Preload {
			access.Preloads = append(access.Preloads, index.Link{Edge: edge, Other: s.Ref(edge.To)})
		}
	}
	return access
}

// mcpToolPrefix returns the prefix that the names of an MCP server's tools start with.
func mcpToolPrefix(server string) string {
	return "mcp__" + strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, server)
}

func toolAccessFromFrontmatter(fields model.Fields) (access AgentAccess) {
	for _, rule := range fields.DisallowedTools {
		tool, _ := vocab.SplitRule(rule) // The whole tool is removed, even if the rule has a specifier.
		access.Removed = question.AppendNew(access.Removed, tool)
	}
	if fields.Tools == nil {
		return access
	}
	rules := fields.Tools
	if fields.Memory != "" {
		rules = slices.Concat(rules, []string{"Read", "Write", "Edit"})
	}
	access.Tools = []string{}
	for _, rule := range rules {
		switch tool, _ := vocab.SplitRule(rule); {
		case slices.Contains(access.Removed, tool):
		case vocab.WithheldTools.Has(tool) && (tool != "ExitPlanMode" || fields.PermissionMode != "plan"):
			access.Withheld = question.AppendNew(access.Withheld, tool)
		default:
			access.Tools = question.AppendNew(access.Tools, tool)
		}
	}
	return access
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
	context := defaultContextOfItem(s, agent)
	start := AgentStart{Access: resolveAgentAccess(s, agent, cachedContextSummary(s, context))}
	add := func(label string, item *model.Ref, tokens int) {
		start.Parts, start.Tokens = append(start.Parts, StartPart{Label: label, Item: item, Tokens: tokens}), start.Tokens+tokens
	}
	add("Its prompt", nil, model.Tokens(agent.Body))
	for _, preload := range start.Access.Preloads {
		if preload.State == model.Resolved {
			add("Preloaded", preload.Other, model.Tokens(s.Item(preload.To).Body))
		}
	}
	always := cachedContextSummary(s, context).weights().sharesCappedAtBudget(context.Budget(model.DefaultContextWindow))
	if instructions := always[instructionsShare].Tokens + always[rulesShare].Tokens; instructions > 0 && !agent.Fields.OmitClaudeMD {
		add("Instructions and rules", nil, instructions)
	}
	if start.Access.Skills > 0 {
		add("Skill listing", nil, always[skillListingShare].Tokens)
	}
	if start.Access.Agents > 0 {
		add("Agent listing", nil, always[agentListingShare].Tokens)
	}
	return start, nil
}

// defaultContextOfItem returns the first context that loads an item. For an item in an enabled plugin, the result is the project that
// enables the plugin, and not the plugin's own context.
func defaultContextOfItem(s *index.Snapshot, item *model.Item) *model.Context {
	if item.Plugin != "" {
		for _, context := range s.ContextsOf(item) {
			if context.Repo == item.Repo {
				return context
			}
		}
	}
	return s.Context(item.Placements[0].Context)
}
