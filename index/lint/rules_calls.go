package lint

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var callRules = []rule{{
	id: "missing-target", severity: model.Warning, title: "A call names something that does not exist",
	explanation: "A preloaded skill that is missing is skipped without a word, and a call to a missing agent or skill fails or is " +
		"improvised. Correct the name. This is a warning for frontmatter, for call syntax such as ´subagent_type´, and for a " +
		"sentence that a verdict has confirmed as a call.",
	failing: criticInKit + basePlugin + examplePluginCommand("", `Call the Agent tool with subagent_type: "base:critic".`),
	passing: criticInKit + basePlugin + examplePluginCommand("", `Call the Agent tool with subagent_type: "kit:critic".`),
	fix:     fix{"Corrects the prefix of a call to a plugin's item. It guesses no name.", prefixCallTarget},
	check:   func(c *pass) { reportMissingCallTargets(c, false) },
}, {
	id: "external-target", severity: model.Note, title: "A call names something that is not in the repository",
	explanation: "A sentence calls a skill or agent by a name that nothing here has, the target is in a plugin that this repository " +
		"does not hold, or Claude Code does not load the caller where it lies. If the target was renamed, correct the name. " +
		"Otherwise the call works only for those who have installed it: say so in the README, or list the plugin under ´dependencies´.",
	failing: agent(criticAgent + "\nskills: [kit:notes]"),
	passing: agent(criticAgent+"\nskills: [kit:notes]") + kitPlugin +
		definition("kit/skills/notes/SKILL.md", describes, "List the commits."),
	check: func(c *pass) { reportMissingCallTargets(c, true) },
}, {
	id: "called-by-file-name", severity: model.Note, title: "A call names an agent's file, not the agent",
	explanation: "Claude Code knows an agent by the ´name´ in its frontmatter, and not by the name of its file. The model has to guess " +
		"which agent is meant. Use the agent's name in the call, or make the two names the same.",
	failing: definition(".claude/agents/draft-critic.md", criticAgent, "Grade it.") +
		definition(".claude/commands/post.md", describes, "1. Launch the draft-critic agent."),
	passing: definition(".claude/agents/draft-critic.md", criticAgent, "Grade it.") +
		definition(".claude/commands/post.md", describes, "1. Launch the critic agent."),
	check: func(c *pass) {
		c.forEachCallInState(model.Resolved, func(_ *model.Item, edge model.Edge) {
			if edge.Suggestion != "" {
				c.reportAt(edge.Target, edge.From, edge.Path, edge.Line,
					"It %s %s, which is only the name of a file. The agent in it is named %s.", verbs[edge.Type], edge.Target, edge.Suggestion)
			}
		})
	},
}, {
	id: "distant-target", severity: model.Note, title: "A call names something that does not load with the caller",
	explanation: "The target is in the repository, but in another folder's ´.claude´ or in no place that Claude Code reads. The call " +
		"works only in a session that has loaded both, or for those who have installed the target. Move or link it beside the caller.",
	failing: agent(criticAgent+"\nskills: [notes]") + definition("api/.claude/skills/notes/SKILL.md", describes, "List the commits."),
	passing: agent(criticAgent+"\nskills: [notes]") + skill(describes),
	check:   distantTargets,
}, {
	id: "blocked-call", severity: model.Warning, title: "A call cannot reach its target",
	explanation: "The target exists, but it does not load, only a person may start it, or the calling agent's ´tools´ leave out ´Agent´ " +
		"or ´Skill´. Lift the obstacle that the message names, or drop the call.",
	failing: agent(criticAgent+"\nskills: [notes]") + skill(describes+"\ndisable-model-invocation: true"),
	passing: agent(criticAgent+"\nskills: [notes]") + skill(describes+"\nuser-invocable: false"),
	check:   func(c *pass) { blockedCalls(c, false) },
}, {
	id: "likely-blocked-call", severity: model.Note, title: "A sentence seems to call what it cannot reach",
	explanation: "This is ´blocked-call´ for a call that is estimated from the wording of a sentence. If the sentence is an order to the " +
		"model, lift the obstacle that the message names. If it is meant for a person, say so in it.",
	failing: definition(".claude/skills/ship/SKILL.md", describes, "Invoke the notes skill.") +
		skill(describes+"\ndisable-model-invocation: true"),
	passing: definition(".claude/skills/ship/SKILL.md", describes, "Invoke the notes skill.") + skill(describes),
	check:   func(c *pass) { blockedCalls(c, true) },
}}

func blockedCalls(c *pass, estimated bool) {
	c.forEachCallInState(model.Blocked, func(_ *model.Item, edge model.Edge) {
		if edge.Suggestion == "" && estimated == (edge.Basis == model.ByWording) {
			c.reportAt(edge.Target, edge.From, edge.Path, edge.Line,
				"It %s %s, and that cannot work. %s", verbs[edge.Type], edge.Target, edge.Reason)
		}
	})
}

var verbs = map[model.EdgeType]string{
	model.Dispatch: "dispatches the agent", model.Invoke: "invokes", model.Preload: "preloads the skill", model.Fork: "forks to the agent",
}

func (c *pass) forEachCallInState(state model.EdgeState, visit func(from *model.Item, edge model.Edge)) {
	byID := make(map[string]*model.Item, len(c.Items))
	for _, item := range c.Items {
		byID[item.ID] = item
	}
	for _, edge := range c.Edges {
		if from := byID[edge.From]; edge.State == state && edge.Type.Call() && from != nil && isChecked(from) {
			visit(from, edge)
		}
	}
}

func reportMissingCallTargets(c *pass, external bool) {
	report := func(from *model.Item, edge model.Edge) {
		// A call to a missing item has a Reason only if the called item may be installed from outside the indexed repositories.
		if external == (edge.Basis == model.ByWording || edge.Reason != "" || from.Status == model.Library) {
			c.reportAt(edge.Target, edge.From, edge.Path, edge.Line, "It %s %s, which was not found.%s%s",
				verbs[edge.Type], edge.Target, strings.TrimRight(" "+edge.Reason, " "), didYouMean(edge.Suggestion))
		}
	}
	c.forEachCallInState(model.Missing, report)
	c.forEachCallInState(model.External, report)
	c.forEachCallInState(model.Blocked, func(from *model.Item, edge model.Edge) {
		if edge.Suggestion != "" { // it names a plugin's item under another prefix
			report(from, edge)
		}
	})
}

// distantTargets reports the calls of a project's items to what that project does not load. A plugin may be installed by each user, so
// a call into one is left alone.
func distantTargets(c *pass) {
	items, projects := map[string]*model.Item{}, map[string]*model.Context{}
	for _, item := range c.Items {
		items[item.ID] = item
	}
	for _, context := range c.Contexts {
		if context.Type == model.ProjectContext {
			projects[context.ID] = context
		}
	}
	c.forEachCallInState(model.Resolved, func(from *model.Item, edge model.Edge) {
		to, project := items[edge.To], projects[from.Placements[0].Context]
		if to == nil || project == nil || to.Plugin != "" || to.Root == from.Root && to.Status != model.Library || !from.Status.Usable() {
			return
		}
		for member := range project.All() {
			if member.Item == to {
				return
			}
		}
		c.reportAt(edge.Target, edge.From, edge.Path, edge.Line,
			"It %s %s, which lies at %s and does not load with it.", verbs[edge.Type], edge.Target, to.Path)
	})
}
