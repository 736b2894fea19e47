package vet

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// declaration is a masked JSON value with its file.
type declaration struct {
	file string
	node *parse.Node
}

// readJSON reads a masked JSON file. The node is nil if there is no such file, or if it cannot be read, which the report then says.
func (b *builder) readJSON(name string) declaration {
	if b.tree.Missing(name) {
		return declaration{}
	}
	real, _, err := b.tree.Resolve(name)
	if err == nil && b.tree.Excluded(real, false) {
		return declaration{}
	}
	var text string
	if err == nil {
		text, err = discover.ReadText(b.tree, real, new(fault.List))
	}
	if err != nil {
		b.claim(unread, name, 1, "It was not read, because %v.", source.Cause(err))
		return declaration{}
	}
	file := parse.JSON(real, text, new(fault.List))
	// A file of monitors holds a list, which is an error in any other file.
	if file.Err != nil && !file.Root.Is(parse.List) {
		b.claim(unread, real, file.Err.Line, "It is not valid JSON, so what it declares may be missing here.")
	}
	return declaration{real, parse.JSON(real, file.Source, new(fault.List)).Root}
}

// manifestsOf returns a plugin's plugin.json, and its entries in the marketplaces of its repository.
func (b *builder) manifestsOf(c *model.Context) []declaration {
	all := []declaration{b.readJSON(path.Join(c.Dir, ".claude-plugin/plugin.json"))}
	for _, item := range b.repo.Catalog.Items {
		if item.Kind != model.Marketplace || item.Manifest == nil {
			continue
		}
		for _, entry := range item.Manifest.Entries {
			if plugin := b.snapshot.Item(entry.Item); plugin == nil || plugin.Placements[0].Context != c.ID {
				continue
			}
			root, _ := parse.PlainJSON(item.Source)
			for _, node := range root.Get("plugins").Items() {
				if node.Get("name").Text() == entry.Name {
					all = append(all, declaration{item.Path, node})
				}
			}
		}
	}
	return all
}

// addDeclarations adds what a plugin or a project declares besides its items.
func (b *builder) addDeclarations(c *model.Context) {
	if c.Type == model.ProjectContext {
		b.addSettings(c, b.readJSON(path.Join(c.Dir, ".claude/settings.json")))
	}
	if c.Type != model.PluginContext {
		return
	}
	languages := []declaration{b.readJSON(path.Join(c.Dir, ".lsp.json"))}
	monitors := []declaration{b.readJSON(path.Join(c.Dir, "monitors/monitors.json"))}
	b.addSettings(c, b.readJSON(path.Join(c.Dir, "settings.json")))
	for _, manifest := range b.manifestsOf(c) {
		file, root := manifest.file, manifest.node
		languages = append(languages, b.inlineOrInFiles(c, file, root.Get("lspServers"))...)
		monitors = append(monitors, b.inlineOrInFiles(c, file, root.Get("monitors"))...)
		monitors = append(monitors, b.inlineOrInFiles(c, file, root.Get("experimental").Get("monitors"))...)
		b.addSettings(c, declaration{file, root.Get("settings")})
		b.addManifestNeeds(manifest)
	}
	for _, d := range languages {
		for _, server := range cmp.Or(d.node.Get("lspServers"), d.node).Pairs() {
			when := "For " + cmp.Or(strings.Join(server.Get("extensionToLanguage").Keys(), ", "), "some") + " files"
			if command := server.Get("command"); command.Text() != "" {
				b.addCommand(c, when+" it starts the language server "+server.Key, d.file, command.Line,
					command.Text(), server.Get("args").Texts()...)
				b.addEnvironment(d.file, server.Key, server.Get("env"))
				b.addProgramNeed(d.file, command.Line, command.Text())
			}
		}
	}
	for _, d := range monitors {
		for _, monitor := range d.node.Items() {
			when := "In every session"
			if skill, isTied := strings.CutPrefix(monitor.Get("when").Text(), "on-skill-invoke:"); isTied {
				when = "Once " + skill + " is used"
			}
			if command := monitor.Get("command"); command.Text() != "" {
				b.addCommand(c, when+" it runs the monitor "+monitor.Get("name").Text(), d.file, command.Line, command.Text())
			}
		}
	}
	b.addPathPrograms(c)
}

// inlineOrInFiles lists the values of a manifest's key, with each path replaced by the content of that file.
func (b *builder) inlineOrInFiles(c *model.Context, file string, value *parse.Node) (all []declaration) {
	for _, node := range value.Items() {
		if node.Is(parse.Scalar) {
			all = append(all, b.readJSON(path.Join(c.Dir, node.Text())))
		} else {
			all = append(all, declaration{file, node})
		}
	}
	return all
}

func (b *builder) addSettings(c *model.Context, settings declaration) {
	file, root := settings.file, settings.node
	if agent := root.Get("agent"); agent.Text() != "" {
		b.claim(allows, file, agent.Line, "Its agent %s replaces Claude's own prompt and tools in every session.", agent.Text())
	}
	if command := root.Get("subagentStatusLine").Get("command"); command.Text() != "" {
		b.addCommand(c, "For the status line of agents it runs", file, command.Line, command.Text())
	}
	if c.Type != model.ProjectContext {
		return // A plugin can set nothing else.
	}
	for _, command := range []*parse.Node{root.Get("statusLine").Get("command"), root.Get("apiKeyHelper")} {
		if command.Text() != "" {
			b.addCommand(c, "In every session its settings run", file, command.Line, command.Text())
		}
	}
	if rules := root.Get("permissions").Get("allow"); len(rules.Texts()) > 0 {
		b.claim(allows, file, rules.Line, "Its settings pre-approve %s.", strings.Join(rules.Texts(), ", "))
	}
	if mode := root.Get("permissions").Get("defaultMode"); mode.Text() != "" {
		b.claim(allows, file, mode.Line, "Its settings ask for the permission mode %s.", mode.Text())
	}
}

// addPathPrograms adds the files of a plugin's bin folder, which Claude Code puts on the PATH.
func (b *builder) addPathPrograms(c *model.Context) {
	bin, isDir, err := b.tree.Resolve(path.Join(c.Dir, "bin"))
	if err != nil || !isDir {
		return
	}
	for _, entry := range b.tree.List(bin) {
		if file := path.Join(bin, entry.Name); !entry.Type.IsDir() && !strings.HasPrefix(entry.Name, ".") && !b.tree.Excluded(file, false) {
			b.addScript(c, starts, file, file, 1,
				"It puts "+entry.Name+" on the PATH of Claude's shell, where a command of that name may run it.")
		}
	}
}

// addMarketplace adds the entries whose code is not in the marketplace's repository.
func (b *builder) addMarketplace(item *model.Item) {
	b.items[item] = true
	root := b.readJSON(item.Path).node
	for _, node := range root.Get("plugins").Items() {
		name := node.Get("name").Text()
		for _, command := range []*parse.Node{node.Get("source").Get("command"), node.Get("headersHelper")} {
			if command.Text() != "" {
				b.addCommand(&model.Context{Dir: item.Root}, "To fetch "+name+" it runs", item.Path, command.Line, command.Text())
			}
		}
	}
	for _, entry := range cmp.Or(item.Manifest, &model.Manifest{}).Entries {
		if entry.Item == "" {
			b.claim(unread, item.Path, entry.Line, "The files of the plugin %s are not here. It comes from %s.", entry.Name, quoted(entry.Source))
		}
	}
	b.addHiddenText(item.Path, item.Source)
}
