package resolve

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
)

// ContextIn works out what a session loads if it starts in a folder that has no extensions of its own. That differs from what the
// nearest project above it loads, since a parent's settings do not apply. The context has no id. home may be nil.
func (c *Catalog) ContextIn(dir string, home *Catalog, supply Supply) *model.Context {
	// The builder reports faults into its catalog, which others are reading.
	scratch := *c
	scratch.Faults = nil
	b := &catalogBuilder{Catalog: &scratch, home: home, supply: supply}
	hasFile := func(name string) bool {
		return slices.ContainsFunc(c.Items, func(item *model.Item) bool {
			return slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Path == name })
		})
	}
	folder := &extensionGroup{Root: &discover.Root{Type: model.ProjectContext, Dir: dir}}
	context := b.newContextResolver(hasFile).resolve(folder).context
	context.Repo, context.Type, context.Dir, context.Name = c.Repo, model.ProjectContext, dir, dir
	return context
}

// contextResolver works out what loads in each project, plugin or collection of one repository.
type contextResolver struct {
	*inheritedLayerCache
	plugins *pluginFinder
	// hasFile reports whether the repository has a file of instructions at a path.
	hasFile func(name string) bool
}

// resolvedContext is a context, with the settings and plugins that went into it.
type resolvedContext struct {
	context *model.Context
	members []*contextMember
	applied settingsFiles
	enabled []*extensionGroup
}

func (b *catalogBuilder) newContextResolver(hasFile func(name string) bool) contextResolver {
	projects := map[string]*extensionGroup{}
	for _, g := range b.Catalog.groups {
		if g.Type == model.ProjectContext {
			projects[g.Dir] = g
		}
	}
	personal := cmp.Or(b.home.personalProject(), b.personalProject())
	usual := settingsFilesForProject(nil, projects["."], personal)
	layers := &inheritedLayerCache{b, projects, personal, usual, map[layerKey]*contextLayer{}}
	return contextResolver{layers, newPluginFinder(b.Catalog, b.home, b.supply), hasFile}
}

func (r contextResolver) resolve(g *extensionGroup) (resolved resolvedContext) {
	var below *contextLayer
	var absent []model.AbsentPlugins
	candidates, rejected := listLoadCandidates(g), g.Rejected
	if g.Type == model.ProjectContext {
		resolved.applied = settingsFilesForProject(g, r.projects["."], r.personal)
		on := r.plugins.findEnabledPlugins(g, resolved.applied)
		resolved.enabled, absent, r.builder.Faults = on.plugins, on.absent, append(r.builder.Faults, on.faults...)
		rejected = rejectedFor(g, r.projects["."], r.personal, on.plugins)
		below = r.layersInheritedBy(g, on.plugins)
		if settingsFiles(g.Settings).canDisableOrHideItems() {
			candidates = append(candidates, below.candidatesChangedBySettings(resolved.applied, r.usual)...)
		}
		for _, gone := range findDisplacedAgentsMd(g, below, r.hasFile) {
			candidates = append(slices.DeleteFunc(candidates, func(e loadCandidate) bool { return e.placedItem == gone.placedItem }), gone)
		}
	}
	resolved.members = applySettings(below.addCompetingCandidates(candidates), resolved.applied)
	resolved.context = below.buildContextOnTop(r.builder.resolveNameClashes(g, resolved.members))
	resolved.context.Absent, resolved.context.Rejected = absent, rejected
	return resolved
}
