package vet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/review"
)

// addGrants adds what an item may do without a prompt, and the tools of an agent.
func (b *builder) addGrants(item *model.Item) {
	fields := item.Fields
	if len(fields.AllowedTools) > 0 {
		b.claim(allows, item.Path, item.KeyLine("allowed-tools"), "%s pre-approves %s.", item.Name, strings.Join(fields.AllowedTools, ", "))
	}
	if review.LoosensPrompts(fields.PermissionMode) {
		b.claim(allows, item.Path, item.KeyLine("permissionMode"), "%s asks for the permission mode %s%s.", item.Name, fields.PermissionMode,
			display.Either(item.Plugin == "", "", ", which is ignored in a plugin"))
	}
	if item.Kind == model.Agent && (fields.Tools == nil || len(fields.Tools) > 0) {
		tools := display.Either(fields.Tools == nil, "every tool", strings.Join(fields.Tools, ", "))
		if len(fields.DisallowedTools) > 0 {
			tools += display.Either(fields.Tools == nil, " but ", ", and not ") + strings.Join(fields.DisallowedTools, ", ")
		}
		b.claim(allows, item.Path, item.KeyLine("tools"), "The agent %s may ask to use %s.", item.Name, tools)
	}
	if fields.ForceForPlugin {
		b.claim(allows, item.Path, item.KeyLine("force-for-plugin"), "Its output style %s replaces the user's.", item.Name)
	}
}

// variable matches a variable that Claude Code fills in when it starts a server, unless the variable has a default.
var variable = regexp.MustCompile(`\$\{([A-Za-z_]\w*)\}`)

// addNeeds adds what an item expects to find: variables, programs, and extensions that do not come with it.
func (b *builder) addNeeds(item *model.Item) {
	if item.Fields.Compatibility != "" {
		b.claim(needs, item.Path, item.KeyLine("compatibility"), "%s says that it needs: %s", item.Name, quoted(item.Fields.Compatibility))
	}
	if server := item.Server; server != nil {
		b.addProgramNeed(item.Path, item.Line, server.Command)
		declared := item.Description
		if node := serverNode(item); node != nil {
			declared = item.Source[node.From:node.To]
		}
		for _, match := range variable.FindAllStringSubmatch(declared, -1) {
			if !slices.Contains([]string{"CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", parse.ProjectDir}, match[1]) {
				b.claim(needs, item.Path, item.Line, "The server %s takes %s from the environment.", vocab.BareName(item.Name), match[1])
			}
		}
	}
	for _, edge := range b.repo.Edges {
		isAbsent := edge.State == model.External || edge.State == model.Missing
		isNamed := func(other *model.Item) bool {
			return other.Kind == model.Workflow && index.AnswersTo(other, edge.Target)
		}
		if edge.From == item.ID && edge.Type.Call() && isAbsent && !slices.ContainsFunc(b.repo.Catalog.Items, isNamed) {
			b.claim(needs, edge.Path, edge.Line, "%s %s %s, which does not come with it.", item.Name,
				display.Either(edge.Basis == model.ByWording, "seems to call", "calls"), edge.Target)
		}
	}
}

func (b *builder) addProgramNeed(file string, line int, program string) {
	if program != "" && !strings.ContainsAny(program, `/\$ `) {
		b.claim(needs, file, line, "It needs the program %s.", program)
	}
}

func (b *builder) addManifestNeeds(manifest declaration) {
	file, root := manifest.file, manifest.node
	for _, other := range root.Get("dependencies").Items() {
		name := other.Text() + other.Get("name").Text()
		b.claim(needs, file, other.Line, "It needs the plugin %s, which is enabled with it.", name)
		if !slices.ContainsFunc(b.contexts, func(c *model.Context) bool { return c.Name == name }) {
			b.claim(unread, file, other.Line, "The plugin %s is not part of this report.", name)
		}
	}
	options := root.Get("userConfig").Pairs()
	for _, channel := range root.Get("channels").Items() {
		b.claim(allows, file, channel.Line, "The server %s may send messages into a session.", channel.Get("server").Text())
		options = slices.Concat(options, channel.Get("userConfig").Pairs())
	}
	for _, option := range options {
		kind := display.Either(option.Get("sensitive").Text() == "true", "secret", "setting")
		b.claim(needs, file, option.Line, "It asks for the %s %s.", kind, option.Key)
	}
	for _, server := range root.Get("mcpServers").Items() {
		if name := server.Text(); name != "" && !strings.HasSuffix(name, ".json") {
			b.addStart("In every session it starts the MCP server in a bundle", file, server.Line, name)
			b.claim(unread, file, server.Line, "The bundle %s was not opened.", quoted(name))
		}
	}
}
