package lint

import (
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

const (
	// codexPolicy is the file in a skill's folder from which Codex learns whether it may pick the skill.
	codexPolicy      = "agents/openai.yaml"
	automaticInCodex = "automatic-in-codex"
)

var manualSharedNotes = definition(".agents/skills/notes/SKILL.md", describes+"\ndisable-model-invocation: true", "List the commits.")

// assistantRules are about files that were written for Claude Code and copied for another assistant.
var assistantRules = []rule{{
	id: fault.StopsAssistant, severity: model.Warning, title: "An agent's tools stop OpenCode from starting",
	explanation: "OpenCode takes ´tools´ as a map from names to ´true´ or ´false´, and refuses its whole configuration over Claude " +
		"Code's list. Write a map, or use ´permission´.",
	failing: definition(".opencode/agents/critic.md", criticAgent+"\ntools: Read, Grep", "Find the weak points."),
	passing: definition(".opencode/agents/critic.md", criticAgent+"\ntools: {bash: false}", "Find the weak points."),
}, {
	id: fault.SkippedByAssistant, severity: model.Note, title: "A file lacks a key that its only reader requires", gathered: true,
	explanation: "It lies in one assistant's own folder, and that assistant's documentation requires a key that it lacks. Add the key.",
	failing:     definition(".gemini/agents/critic.md", "description: Reviews a design.", "Find the weak points."),
	passing:     definition(".gemini/agents/critic.md", criticAgent, "Find the weak points."),
}, {
	id: automaticInCodex, severity: model.Note, title: "A manual skill is automatic in Codex", gathered: true,
	explanation: "Codex does not read ´disable-model-invocation´, so it may start the skill unasked. Set " +
		"´policy.allow_implicit_invocation´ to ´false´ in the skill's ´agents/openai.yaml´.",
	failing: manualSharedNotes,
	passing: manualSharedNotes + file(".agents/skills/notes/"+codexPolicy, "policy: {allow_implicit_invocation: false}"),
	check: func(c *pass) {
		for _, item := range c.Items {
			if item.Kind == model.Skill && item.Fields.DisableModelInvocation && item.ReadBy(model.Codex) && !c.setsCodexPolicy(item) {
				c.report(item, item.KeyLine("disable-model-invocation"),
					"Codex may still start it unasked. Set policy.allow_implicit_invocation to false in its %s.", codexPolicy)
			}
		}
	},
}}

// setsCodexPolicy reports whether a skill says if Codex may pick it. It assumes so where the file cannot be read.
func (c *pass) setsCodexPolicy(skill *model.Item) bool {
	name := path.Join(path.Dir(skill.Path), codexPolicy)
	data, err := c.Tree.Read(name)
	if err != nil {
		return !c.Tree.Missing(name)
	}
	text, _ := source.Text(data)
	root, _ := parse.YAML(text)
	return slices.Contains(root.Get("policy").Keys(), "allow_implicit_invocation")
}
