package resolve

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// addItemsDeclaredInJSON adds the items that JSON files declare.
func (b *catalogBuilder) addItemsDeclaredInJSON() {
	plugins := map[*discover.Site]*model.Item{}
	for _, site := range b.layout.Sites {
		switch {
		case site.Kind == model.Hook:
			b.addHookItems(site, b.Sources[site.Real], nil)
		case site.Kind == model.MCP:
			b.addServerItems(site, b.Sources[site.Real], nil)
		case site.Kind == model.Plugin:
			plugins[site] = b.addManifestItem(site)
		case site.Kind == model.Command && !isDefinition(site):
			b.addInlineCommandItem(site)
		}
	}
	for _, site := range b.layout.Sites {
		if site.Kind == model.Marketplace {
			b.addMarketplaceItem(site, plugins)
		}
	}
}

// addFrontmatterHooksAndServers adds the hooks and servers that a definition holds.
func (b *catalogBuilder) addFrontmatterHooksAndServers(owner *placedItem, definition *parse.Definition) {
	kind := owner.item.Kind
	if !kind.Callable() {
		return
	}
	site := discover.Site{Root: owner.group.Root, Path: owner.Path, Real: owner.item.Path}
	switch {
	case kind == model.Agent && owner.Plugin != "":
		site.Verdict = &discover.Verdict{Status: model.Ignored, Reason: "An agent in a plugin loses its hooks and MCP servers.",
			Fix: "Declare it in the plugin itself."}
	case statusRank(owner.Status) > statusRank(model.Degraded):
		site.Verdict = &discover.Verdict{Status: owner.Status, Reason: "It belongs to " + owner.Name + ". " + owner.Reason}
	case kind == model.Agent:
		site.Verdict = &discover.Verdict{Status: model.Conditional, Reason: "It is on only while the agent " + owner.Name + " runs."}
	default:
		site.Verdict = &discover.Verdict{Status: model.Conditional,
			Reason: "It is on from the first use of /" + owner.Name + " to the end of the session."}
	}
	site.Node = definition.Hooks
	if site.Node != nil {
		site.Kind = model.Hook
		b.addHookItems(&site, owner.item.Source, owner)
	}
	if kind == model.Agent {
		site.Kind = model.MCP
		for _, site.Node = range definition.Servers.Items() {
			b.addServerItems(&site, owner.item.Source, owner)
		}
	}
}

// faultListForSite returns the list that collects the faults of an extension file. If Claude Code never reads the file, the
// returned list is a throwaway.
func (b *catalogBuilder) faultListForSite(site *discover.Site) *fault.List {
	if site.Verdict != nil && site.Verdict.Status == model.Ignored {
		return new(fault.List)
	}
	return &b.Faults
}

func (b *catalogBuilder) addHookItems(site *discover.Site, source string, owner *placedItem) {
	repeats := map[string]int{}
	for i, hook := range parse.Hooks(site.Real, site.Node, site.InSettings, b.faultListForSite(site)) {
		handler := hook.Handler
		item := b.registerItem(&model.Item{
			Kind: model.Hook, Path: site.Real, Line: hook.Line, Source: source, Handler: handler,
			Description: cmp.Or(strings.Join(append([]string{handler.Command}, handler.Args...), " "), handler.URL, handler.Prompt,
				strings.TrimSpace(handler.Server+" "+handler.Tool)),
		}, site.Place+"/"+hook.Place)
		// A hook has no name, so the hook is identified by what it runs and by when it runs.
		does := strings.Join([]string{site.Place, handler.Event, handler.Matcher, handler.If, handler.Type, item.Description}, "\x00")
		item.StableKey = makeID(idLabelFromPath(item.Path), item.Path, string(item.Kind), does, strconv.Itoa(repeats[does]))
		repeats[does]++
		p := b.newPlacement(site, item)
		p.owner, p.Name = owner, handler.Event
		if i > 0 {
			p.rule = "" // one finding speaks for the whole file
		}
		if handler.Matcher != "" && handler.Matcher != "*" {
			p.Name += " " + handler.Matcher
		}
		if v := site.Replaced[handler.Event]; v != nil {
			p.downgradeStatus(v.Status, v.Rule, v.Reason, v.Fix)
		}
		if hook.Invalid != "" {
			p.downgradeStatus(model.Ignored, "", hook.Invalid, "")
		}
		if owner != nil {
			handler.Owner = owner.item.ID
		}
		if item.Handler == handler {
			b.locateScripts(handler, site.Root, strings.Contains(source, "chmod "))
		}
		b.addPlacement(p)
	}
}

// locateScripts finds the scripts that a hook runs. setsModes is true if some hook in the same file runs chmod, so that a
// missing execute bit proves nothing.
func (b *catalogBuilder) locateScripts(handler *model.Handler, root *discover.Root, setsModes bool) {
	scripts, guarded := parse.Scripts(handler)
	for _, script := range scripts {
		// Any other path is relative to the project of whoever uses the hook, and that project is not known here.
		inPlugin := script.Base == parse.PluginRoot && root.Type == model.PluginContext
		inProject := script.Base != parse.PluginRoot && root.Type == model.ProjectContext && !root.Personal
		if !inPlugin && !inProject {
			continue
		}
		name := path.Join(root.Dir, script.Path)
		if b.tree.Unfetched(name) {
			continue
		}
		if missing := b.tree.Missing(name); !missing || !guarded {
			stuck := script.Direct && !guarded && !setsModes && b.tree.LacksExecuteBit(name)
			handler.Scripts = append(handler.Scripts, model.Script{Path: name, Missing: missing, NotExecutable: stuck})
		}
	}
}

func (b *catalogBuilder) addServerItems(site *discover.Site, source string, owner *placedItem) {
	for i, server := range parse.Servers(site.Real, site.Node, b.faultListForSite(site)) {
		s := server.Server
		item := b.registerItem(&model.Item{
			Kind: model.MCP, Path: site.Real, Line: server.Line, Source: source, Server: s,
			Description: cmp.Or(s.URL, strings.Join(append([]string{s.Command}, s.Args...), " ")),
		}, site.Place+"/"+server.Name)
		p := b.newPlacement(site, item)
		p.owner, p.Name, p.pathName = owner, server.Name, server.Name
		if i > 0 {
			p.rule = ""
		}
		if owner != nil {
			s.Owner = owner.item.ID
		} else if site.Root.Name != "" {
			renamePlacement(&p.Placement, "plugin:"+site.Root.Name+":"+server.Name, server.Name)
		}
		if v := site.Replaced[server.Name]; v != nil {
			p.downgradeStatus(v.Status, v.Rule, v.Reason, v.Fix)
		}
		if server.Invalid != "" {
			p.downgradeStatus(model.Ignored, "", server.Invalid, "")
		}
		b.addPlacement(p)
	}
}

func (b *catalogBuilder) addInlineCommandItem(site *discover.Site) {
	node := site.Node
	item := b.registerItem(&model.Item{
		Kind: model.Command, Path: site.Real, Line: node.Line, Source: b.Sources[site.Real],
		Description: node.Get("description").Text(), Body: node.Get("content").Text(), BodyLine: node.Get("content").Line,
		Fields: model.Fields{
			ArgumentHint: node.Get("argumentHint").Text(), Model: node.Get("model").Text(), AllowedTools: node.Get("allowedTools").Texts(),
		},
	}, site.Place)
	p := b.newPlacement(site, item)
	b.assignName(p, site)
	b.addPlacement(p)
}
