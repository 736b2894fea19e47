package lint

import (
	"cmp"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

var criticInKit = kitPlugin + definition("kit/agents/critic.md", criticAgent, "Find the weak points.")

func exampleEnablingPlugin(key string) string {
	return kitPlugin + file(".claude/settings.json", `{"enabledPlugins": {"`+key+`": true}}`) + file(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "Us"}, "renames": {"box": "kit"}, "plugins": [{"name": "kit", "source": "./kit"}]}`)
}

var goneRules = []rule{{
	id: fault.GonePlugin, severity: model.Warning, title: "An enabled plugin is not in its marketplace",
	explanation: "The marketplace is among the sources, and neither lists the name nor maps it under ´renames´. Everyone who relies " +
		"on the setting lacks the plugin. Enable it by its present name, or remove the entry.",
	failing: exampleEnablingPlugin("tools@shop"),
	passing: exampleEnablingPlugin("kit@shop"),
}, {
	id: fault.RenamedPlugin, severity: model.Note, title: "An enabled plugin has been renamed",
	explanation: "It still loads, through the marketplace's ´renames´, but only for as long as that entry stays.",
	failing:     exampleEnablingPlugin("box@shop"),
	passing:     exampleEnablingPlugin("kit@shop"),
}, {
	id: "absent-plugin", severity: model.Note, title: "An enabled plugin is not among the sources",
	explanation: "Its skills, agents and hooks load in a session, but skillatlas cannot see them. What loads, the context cost, " +
		"who responds, conflicts and missing calls are then worked out without them. Give its marketplace as a further source.",
	failing: exampleEnablingPlugin("kit@mall"),
	passing: exampleEnablingPlugin("kit@shop"),
	check:   reportUnindexedPlugins,
}, {
	id: "gone-name", severity: model.Warning, title: "A matcher, permission or setting names something that its plugin lacks",
	explanation: "After a rename the hook no longer fires, the ´Agent(x)´ or ´Skill(x)´ rule allows or denies nothing, and the " +
		"´agent´ setting finds no agent. The name has the prefix of the file's own plugin, or of one that loads here, so nothing " +
		"installed elsewhere can answer to it. Correct or remove it.",
	failing: criticInKit + definition("kit/commands/ship.md", describes+"\nallowed-tools: Agent(kit:critik)", "Ship it."),
	passing: criticInKit + definition("kit/commands/ship.md", describes+"\nallowed-tools: Agent(kit:critic)", "Ship it."),
	check:   func(c *pass) { reportReferencesToMissingItems(c, certain) },
}, {
	id: "unknown-name", severity: model.Note, title: "A matcher, permission or setting names something that seems to be gone",
	explanation: "No agent, skill or command here has the name, though someone may have installed one personally. It is reported " +
		"only with a sign of a rename or removal: a like name exists, its prefix is one of this repository's, or a shared hook or " +
		"´agent´ setting depends on it. Built-ins and patterns are left alone.",
	failing: agent(criticAgent) + hook("SubagentStop", "design-critic", "make test"),
	passing: agent(criticAgent) + hook("SubagentStop", "critic", "make test"),
	check:   func(c *pass) { reportReferencesToMissingItems(c, likely) },
}}

func reportUnindexedPlugins(c *pass) {
	reported := map[string]bool{}
	for _, context := range c.Contexts {
		for _, absent := range context.Absent {
			key := absent.Marketplace + " " + cmp.Or(absent.Unfetched, absent.Source)
			for _, file := range c.Settings {
				for _, entry := range file.Root.Get("enabledPlugins").Pairs() {
					if !reported[key] && strings.HasSuffix(entry.Key, "@"+absent.Marketplace) {
						reported[key] = true
						c.reportAt(key, "", file.Path, entry.Line,
							"Answers about this repository leave out %s. %s", strings.Join(absent.Plugins, ", "), absent.Remedy())
					}
				}
			}
		}
	}
}

func reportReferencesToMissingItems(c *pass, wanted missingNameCertainty) {
	all := collectNameReferences(c)
	if len(all) == 0 {
		return
	}
	known := newMissingNameChecker(c.Input)
	for _, n := range all {
		sure, meant := known.checkNameExists(n)
		if sure != wanted {
			continue
		}
		id, kind := "", "skill or command"
		if n.by != nil && n.by.Path == n.path {
			id = n.by.ID
		}
		if n.isAgent {
			kind = "agent"
		}
		c.reportAt(n.what+" "+n.name, id, n.path, n.line, "%s names %s, but no %s here has that name.%s",
			n.what, n.name, kind, didYouMean(meant))
	}
}
