package resolve

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// contextMember is an item with the name and load status that it has in one particular project or plugin.
type contextMember struct {
	model.Member
	from *placedItem
}

// contextLayer is what a session gets from one place: its own folder, its enabled plugins, a parent folder or the home folder.
// Sessions share the layers below their own, so the items of a parent folder are stored once and not once for each package.
type contextLayer struct {
	below *contextLayer
	// shared holds the items of this layer, plus the items of lower layers whose name or status this layer changes.
	shared     *model.Context
	candidates []loadCandidate
	byClaim    map[claimedName][]loadCandidate
	// fallbacks are the files, such as AGENTS.md, that load only while there is no CLAUDE.md.
	fallbacks []loadCandidate
}

// loadCandidate is an item that may load in a session, before settings and name clashes are applied. A lower tier, and then
// a lower position, takes precedence.
type loadCandidate struct {
	*placedItem
	tier, position int
	// leftOut says why this session does not load the item, although a session started in the item's own folder would.
	leftOut string
}

// A tier is the precedence of a source of items, with the lowest tier winning. The top of the repository is tier 0, and
// deeper folders have negative tiers. The home folder and plugins have positive tiers.
const (
	homeTier = iota + 1
	pluginTier
)

func precedenceTier(g *extensionGroup) int {
	switch {
	case g.Type == model.PluginContext:
		return pluginTier
	case g.Personal:
		return homeTier
	case g.Dir == ".":
		return 0
	}
	return -1 - strings.Count(g.Dir, "/")
}

func listLoadCandidates(groups ...*extensionGroup) (candidates []loadCandidate) {
	for _, g := range groups {
		for _, p := range g.placed {
			candidates = append(candidates, loadCandidate{placedItem: p, tier: precedenceTier(g), position: len(candidates)})
		}
	}
	return candidates
}

// claimedFileAndNames lists the things over which this item can clash with other items: its file and its names.
func (p *placedItem) claimedFileAndNames() []claimedName {
	claims := []claimedName{{name: p.item.ID}}
	if space := p.item.Kind.Namespace(); space != "" {
		claims = append(claims, claimedName{space, p.Name}, claimedName{space, p.primaryName()})
	}
	return slices.Compact(claims)
}

// selfAndLowerLayers yields the layer and those below it. The layer may be nil.
func (l *contextLayer) selfAndLowerLayers() iter.Seq[*contextLayer] {
	return func(yield func(*contextLayer) bool) {
		for ; l != nil && yield(l); l = l.below {
		}
	}
}

// addCompetingCandidates adds the items of this layer and lower layers that clash with the given candidates over a file or a
// name, directly or through other items. The result is ordered by precedence.
func (l *contextLayer) addCompetingCandidates(candidates []loadCandidate) []loadCandidate {
	if l == nil {
		return candidates
	}
	all, taken := slices.Clone(candidates), map[*placedItem]bool{}
	for _, e := range all {
		taken[e.placedItem] = true
	}
	searched := map[claimedName]bool{}
	for i := 0; i < len(all); i++ {
		for _, c := range all[i].claimedFileAndNames() {
			if searched[c] {
				continue
			}
			searched[c] = true
			for under := range l.selfAndLowerLayers() {
				for _, e := range under.byClaim[c] {
					if !taken[e.placedItem] {
						taken[e.placedItem], all = true, append(all, e)
					}
				}
			}
		}
	}
	slices.SortFunc(all, func(x, y loadCandidate) int { return cmp.Or(x.tier-y.tier, x.position-y.position) })
	return all
}

// candidatesChangedBySettings lists the candidates whose status under the applied settings differs from their status under the usual ones.
func (l *contextLayer) candidatesChangedBySettings(applied, usual settingsFiles) (switched []loadCandidate) {
	for under := range l.selfAndLowerLayers() {
		for _, e := range under.candidates {
			now, before := e.toContextMember(applied), e.toContextMember(usual)
			if now.Status != before.Status || now.Reason != before.Reason || now.Override != before.Override || now.Barred != before.Barred {
				switched = append(switched, e)
			}
		}
	}
	return switched
}

func (e loadCandidate) toContextMember(applied settingsFiles) contextMember {
	m := contextMember{model.Member{Item: e.item, Placement: e.Placement}, e.placedItem}
	if e.leftOut != "" {
		downgradeStatus(&m.Placement, model.Ignored, e.leftOut, "")
	}
	applied.disableOrHideMember(&m.Member, e.placedItem)
	return m
}

// inheritedLayerCache builds and caches the sets of items (layers) that projects inherit from plugins, parent folders and the home folder.
type inheritedLayerCache struct {
	builder  *catalogBuilder
	projects map[string]*extensionGroup
	personal *extensionGroup
	// usual are the settings that apply in a project that has no settings files of its own.
	usual  settingsFiles
	layers map[layerKey]*contextLayer
}

type layerKey struct {
	below *contextLayer
	// groups holds the context ids of the projects or plugins that make up the layer.
	groups string
}

// layersInheritedBy returns the layers of items that a project inherits from its plugins, its parent folders and the home folder.
func (in *inheritedLayerCache) layersInheritedBy(project *extensionGroup, plugins []*extensionGroup) *contextLayer {
	var below *contextLayer
	if in.personal != nil && in.personal != project {
		below = in.stackLayer(nil, in.personal)
	}
	var parents []*extensionGroup
	for dir := project.Dir; dir != "." && !project.Personal; {
		dir = path.Dir(dir)
		if in.projects[dir] != nil {
			parents = append(parents, in.projects[dir])
		}
	}
	for _, parent := range slices.Backward(parents) {
		below = in.stackLayer(below, parent)
	}
	return in.stackLayer(below, plugins...)
}

func (in *inheritedLayerCache) stackLayer(below *contextLayer, groups ...*extensionGroup) *contextLayer {
	key := layerKey{below: below}
	for _, g := range groups {
		key.groups += g.contextID + " "
	}
	if known := in.layers[key]; known != nil {
		return known
	}
	candidates := listLoadCandidates(groups...)
	if len(candidates) == 0 {
		return below
	}
	l := &contextLayer{below: below, candidates: candidates, byClaim: map[claimedName][]loadCandidate{}}
	for i := range candidates {
		if !candidates[i].isInherited() {
			candidates[i].leftOut = "A session reads hooks from the settings of the folder that it starts in, not from a parent's."
		}
		e := candidates[i]
		if e.item.Kind == model.Instructions && e.Status.Usable() && !e.isImportedDespiteExclusions((*placedItem).isFallbackAgentsMd) {
			l.fallbacks = append(l.fallbacks, e)
		}
		for _, c := range e.claimedFileAndNames() {
			l.byClaim[c] = append(l.byClaim[c], e)
		}
	}
	l.shared = below.buildContextOnTop(in.builder.resolveNameClashes(nil, applySettings(below.addCompetingCandidates(candidates), in.usual)))
	in.layers[key] = l
	return l
}

// isInherited reports whether sessions that start in subfolders load this item too. Such sessions do not get the hooks
// in a parent folder's settings, except those in settings.local.json at the top of the repository.
func (p *placedItem) isInherited() bool {
	g := p.group
	return p.item.Kind != model.Hook || p.owner != nil || g.Personal || g.Type != model.ProjectContext ||
		g.Dir == "." && isLocalSettings(p.Path)
}

// buildContextOnTop returns a context that holds the given items and inherits the items of this layer. The layer may be nil.
func (l *contextLayer) buildContextOnTop(members []*contextMember) *model.Context {
	context := &model.Context{Members: make([]model.Member, len(members))}
	for i, m := range members {
		context.Members[i] = m.Member
	}
	if l != nil {
		context.Inherited = l.shared
	}
	return context
}

func applySettings(candidates []loadCandidate, applied settingsFiles) []*contextMember {
	members := make([]*contextMember, len(candidates))
	for i, e := range candidates {
		members[i] = new(e.toContextMember(applied))
	}
	return members
}
