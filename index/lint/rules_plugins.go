package lint

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

func examplePluginCommand(head, body string) string {
	return definition("kit/commands/ship.md", describes+head, body)
}

func examplePluginOption(more string) string {
	return file("kit/.claude-plugin/plugin.json", `{"name": "kit", "userConfig": {
  "team": {"type": "string", "title": "Team", "description": "Who is on call", `+more+`}
}}`)
}

var vaultInKit = kitPlugin + file("kit/.mcp.json", `{"mcpServers": {"vault": {"command": "vault-mcp"}}}`)

var pluginRules = []rule{{
	id: fault.DoubtfulManifest, severity: model.Note, title: "A manifest holds something that Claude Code may refuse",
	explanation: "A marketplace has a reserved name, an entry has an unknown kind of source, or an option, language server or monitor " +
		"has an unknown key or value. Each is documented to fail, but the key may be newer than skillatlas, and the name may be " +
		"yours to use, so the plugin is still shown as loading. ´claude plugin validate´ settles it.",
	failing: examplePluginOption(`"secret": true`),
	passing: examplePluginOption(`"sensitive": true`),
}, {
	id: "bare-server-name", severity: model.Warning, title: "A plugin names its own MCP server without the prefix",
	explanation: "A plugin's server is ´plugin:kit:vault´, and its tools are ´mcp__plugin_kit_vault__find´. Under the bare name an " +
		"agent lacks the tool, ´allowed-tools´ approves nothing and a hook never fires, unless someone has also added the server " +
		"by hand. Write the full name. A file that gives both is not reported.",
	failing: vaultInKit + examplePluginCommand("\nallowed-tools: mcp__vault__find", "Ship it."),
	passing: vaultInKit + examplePluginCommand("\nallowed-tools: mcp__plugin_kit_vault__find", "Ship it."),
	fix:     fix{"Adds the prefix.", prefixServerName},
	check:   reportUnprefixedServerNames,
}, {
	id: "bare-agent-name", severity: model.Note, title: "A plugin names its own agent without the prefix", gathered: true,
	explanation: "A plugin's agent answers to ´plugin:name´. Many projects report that the bare name fails in ´subagent_type´, though " +
		"the documentation does not say so. Write the full name. A sentence that only asks for the agent is not reported.",
	failing: criticInKit + examplePluginCommand("", `Call the Agent tool with subagent_type: "critic".`),
	passing: criticInKit + examplePluginCommand("", `Call the Agent tool with subagent_type: "kit:critic".`),
	fix:     fix{"Adds the prefix.", prefixAgentNames},
	check:   reportUnprefixedAgentNames,
}, {
	id: "leaves-plugin", severity: model.Warning, title: "A path climbs out of its plugin",
	explanation: "Installing copies only the plugin's folder, so a path that climbs out of it from ´${CLAUDE_PLUGIN_ROOT}´ or " +
		"´${CLAUDE_SKILL_DIR}´ works in this repository and is missing for those who install it. Move the file into the plugin, " +
		"or put a symbolic link to it there.",
	failing:   kitPlugin + examplePluginCommand("", "Follow ${CLAUDE_PLUGIN_ROOT}/../common/steps.md") + file("common/steps.md", "Tag it."),
	passing:   kitPlugin + examplePluginCommand("", "Follow ${CLAUDE_PLUGIN_ROOT}/common/steps.md") + file("kit/common/steps.md", "Tag it."),
	checkItem: reportPathsLeavingPlugin,
}, {
	id: "link-leaves-plugin", severity: model.Note, title: "A link leads out of its plugin", gathered: true,
	explanation: "The target is in the repository but not in the plugin's folder, which is all that is installed. If the model needs " +
		"the file, move it into the plugin. If the link is for readers, give its full URL.",
	failing:   kitPlugin + examplePluginCommand("", "Follow [the steps](../../common/steps.md).") + file("common/steps.md", "Tag it."),
	passing:   kitPlugin + examplePluginCommand("", "Follow [the steps](../common/steps.md).") + file("kit/common/steps.md", "Tag it."),
	checkItem: reportLinksLeavingPlugin,
}}

// eachEdgeInPlugin calls visit for each reference from an item in a plugin to another item of the given kind in the same plugin.
func (c *pass) eachEdgeInPlugin(kind model.Kind, visit func(from, to *model.Item, edge model.Edge)) {
	byID := map[string]*model.Item{}
	for _, item := range c.Items {
		if item.Plugin != "" && isChecked(item) {
			byID[item.ID] = item
		}
	}
	for _, edge := range c.Edges {
		if from, to := byID[edge.From], byID[edge.To]; from != nil && to != nil && to.Kind == kind && from.Plugin == to.Plugin {
			visit(from, to, edge)
		}
	}
}

func reportUnprefixedServerNames(c *pass) {
	c.eachEdgeInPlugin(model.MCP, func(from, server *model.Item, edge model.Edge) {
		if edge.State == model.Blocked && edge.Declared {
			c.reportAt(server.Name, from.ID, edge.Path, edge.Line, "It names its plugin's server as %s, which matches nothing. %s",
				edge.Target, edge.Reason)
		}
	})
}

func reportUnprefixedAgentNames(c *pass) {
	reported := map[string]bool{}
	c.eachEdgeInPlugin(model.Agent, func(from, agent *model.Item, edge model.Edge) {
		if edge.Type != model.Dispatch || strings.Contains(edge.Target, ":") || vocab.IsBuiltin(model.Agent, edge.Target) {
			return
		}
		for _, at := range edge.Occurrences() {
			for _, match := range subagentType.FindAllStringSubmatch(at.Sentence, -1) {
				if match[1] == edge.Target && !reported[edge.Path] {
					reported[edge.Path] = true
					c.reportAt(agent.Plugin, from.ID, at.Path, at.Line, "It gives %s as subagent_type, which may fail. Write %s.",
						edge.Target, agent.Name)
				}
			}
		}
	})
}

var (
	subagentType = regexp.MustCompile("subagent_type[\"'`*]*\\s*[:=]?[\\s\"'`*]*([\\w:-]+)")
	climbingPath = regexp.MustCompile(`\$\{?CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}?"?/(\.\.[\w.@-]*(?:/[\w.@-]+)*)`)
)

// isPathOutsidePlugin reports whether a relative path leads out of an item's plugin, to a file that will be missing once the plugin is
// installed. start returns the folder that the path is relative to.
func (c *pass) isPathOutsidePlugin(item *model.Item, relative string, start func(model.Placement) string) (outside bool) {
	for _, p := range item.Placements {
		if !p.Status.Usable() {
			continue
		}
		name := path.Join(start(p), relative)
		loadsInPlace := p.Plugin == "" || strings.HasSuffix(path.Dir(p.Root), ".claude/skills")
		// A path to a file that does not exist is reported by another rule, so it is not reported here.
		if loadsInPlace || filepath.IsLocal(name) && source.Below(name, p.Root) || c.Tree.Missing(name) {
			return false
		}
		outside = true
	}
	return outside
}

func itemFolder(p model.Placement) string { return path.Dir(p.Path) }

func reportPathsLeavingPlugin(c *pass, item *model.Item) {
	if item.Plugin == "" {
		return
	}
	text, firstLine := item.Body, item.BodyLine
	if item.Handler != nil || item.Server != nil {
		text, firstLine = strings.ReplaceAll(item.Description, "\n", " "), item.Line
	}
	seen := map[string]bool{}
	for number, line := range linesContaining(text, firstLine, "/..") {
		for _, match := range climbingPath.FindAllStringSubmatch(line, -1) {
			relative, start := match[2], itemFolder
			if !strings.HasSuffix(relative, "..") {
				relative = strings.TrimSuffix(relative, ".") // the end of a sentence
			}
			if match[1] == "PLUGIN_ROOT" {
				start = func(p model.Placement) string { return p.Root }
			} else if item.Kind != model.Skill {
				continue
			}
			if !seen[relative] && c.isPathOutsidePlugin(item, relative, start) {
				seen[relative] = true
				c.reportAbout(relative, item, number, "%s lies outside the plugin %s, so it is missing once that is installed.",
					relative, item.Plugin)
			}
		}
	}
}

func reportLinksLeavingPlugin(c *pass, item *model.Item) {
	if item.Plugin == "" {
		return
	}
	var outside []string
	firstLine := 0
	for _, ref := range c.bodies[item].links() {
		if ref.base == "" && strings.Contains(ref.path, "../") && c.isPathOutsidePlugin(item, ref.path, itemFolder) {
			outside, firstLine = append(outside, ref.path), cmp.Or(firstLine, ref.line)
		}
	}
	if outside != nil {
		c.reportAbout(item.Plugin, item, firstLine, "An installed copy of the plugin %s lacks %s.", item.Plugin, formatTruncatedList(outside))
	}
}
