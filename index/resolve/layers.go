package resolve

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// member is a placement as one context sees it.
type member struct {
	model.Member
	from *placed
}

// layer is what a session gets from one place: its own folder, its enabled plugins, a parent folder or the home folder.
// Sessions share the layers below their own, so the items of a parent folder are stored once and not once for each package.
type layer struct {
	below *layer
	// shared holds the layer's members, with those from below that it changes.
	shared     *model.Context
	candidates []candidate
	byClaim    map[claim][]candidate
	// fallbacks are the candidates that load only while there is no CLAUDE.md.
	fallbacks []candidate
}

// candidate is a placement that may load in a context. A lower tier, and then a lower position, takes precedence.
type candidate struct {
	*placed
	tier, position int
	// leftOut says why this session does not load it, although a session in its own folder does.
	leftOut string
}

// Tiers order the layers. The top of the repository is tier 0, and a deeper folder has a lower, negative tier. The home
// folder and plugins come after them.
const (
	homeTier = iota + 1
	pluginTier
)

func tierOf(g *group) int {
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

func candidatesOf(groups ...*group) (candidates []candidate) {
	for _, g := range groups {
		for _, p := range g.placed {
			candidates = append(candidates, candidate{placed: p, tier: tierOf(g), position: len(candidates)})
		}
	}
	return candidates
}

// claims lists what a placement can compete for with others: its file and its names.
func (p *placed) claims() []claim {
	claims := []claim{{name: p.item.ID}}
	if space := p.item.Kind.Namespace(); space != "" {
		claims = append(claims, claim{space, p.Name}, claim{space, p.primaryName()})
	}
	return slices.Compact(claims)
}

// downwards yields the layer and those below it. The layer may be nil.
func (l *layer) downwards() iter.Seq[*layer] {
	return func(yield func(*layer) bool) {
		for ; l != nil && yield(l); l = l.below {
		}
	}
}

// withCompetitors adds the candidates of these layers that compete with the given ones for a file or name, directly or
// through others. It orders them all by precedence.
func (l *layer) withCompetitors(candidates []candidate) []candidate {
	if l == nil {
		return candidates
	}
	all, taken := slices.Clone(candidates), map[*placed]bool{}
	for _, e := range all {
		taken[e.placed] = true
	}
	searched := map[claim]bool{}
	for i := 0; i < len(all); i++ {
		for _, c := range all[i].claims() {
			if searched[c] {
				continue
			}
			searched[c] = true
			for under := range l.downwards() {
				for _, e := range under.byClaim[c] {
					if !taken[e.placed] {
						taken[e.placed], all = true, append(all, e)
					}
				}
			}
		}
	}
	slices.SortFunc(all, func(x, y candidate) int { return cmp.Or(x.tier-y.tier, x.position-y.position) })
	return all
}

// switchedBy lists the candidates whose status under the applied settings differs from their status under the usual ones.
func (l *layer) switchedBy(applied, usual settings) (switched []candidate) {
	for under := range l.downwards() {
		for _, e := range under.candidates {
			now, before := e.member(applied), e.member(usual)
			if now.Status != before.Status || now.Reason != before.Reason || now.Override != before.Override || now.Barred != before.Barred {
				switched = append(switched, e)
			}
		}
	}
	return switched
}

func (e candidate) member(applied settings) member {
	m := member{model.Member{Item: e.item, Placement: e.Placement}, e.placed}
	if e.leftOut != "" {
		downgrade(&m.Placement, model.Ignored, e.leftOut, "")
	}
	applied.apply(&m.Member, e.placed)
	return m
}

// inheritance builds each shared layer once.
type inheritance struct {
	builder  *builder
	projects map[string]*group
	personal *group
	// usual are the settings of a session whose own folder has none.
	usual  settings
	layers map[layerKey]*layer
}

type layerKey struct {
	below *layer
	// groups holds their context ids.
	groups string
}

// of returns the layers below a project's own.
func (in *inheritance) of(project *group, plugins []*group) *layer {
	var below *layer
	if in.personal != nil && in.personal != project {
		below = in.stack(nil, in.personal)
	}
	var parents []*group
	for dir := project.Dir; dir != "." && !project.Personal; {
		dir = path.Dir(dir)
		if in.projects[dir] != nil {
			parents = append(parents, in.projects[dir])
		}
	}
	for _, parent := range slices.Backward(parents) {
		below = in.stack(below, parent)
	}
	return in.stack(below, plugins...)
}

func (in *inheritance) stack(below *layer, groups ...*group) *layer {
	key := layerKey{below: below}
	for _, g := range groups {
		key.groups += g.contextID + " "
	}
	if known := in.layers[key]; known != nil {
		return known
	}
	candidates := candidatesOf(groups...)
	if len(candidates) == 0 {
		return below
	}
	l := &layer{below: below, candidates: candidates, byClaim: map[claim][]candidate{}}
	for i := range candidates {
		if !candidates[i].isInherited() {
			candidates[i].leftOut = "A session reads hooks from the settings of the folder that it starts in, not from a parent's."
		}
		e := candidates[i]
		if e.item.Kind == model.Instructions && e.Status.Usable() && !e.loadsDespite((*placed).isFallback) {
			l.fallbacks = append(l.fallbacks, e)
		}
		for _, c := range e.claims() {
			l.byClaim[c] = append(l.byClaim[c], e)
		}
	}
	l.shared = below.extend(in.builder.settle(nil, applySettings(below.withCompetitors(candidates), in.usual)))
	in.layers[key] = l
	return l
}

// isInherited reports whether sessions in subfolders get a placement too. They do not get the hooks of a parent's settings,
// except those in settings.local.json at the top.
func (p *placed) isInherited() bool {
	g := p.group
	return p.item.Kind != model.Hook || p.owner != nil || g.Personal || g.Type != model.ProjectContext ||
		g.Dir == "." && isLocalSettings(p.Path)
}

// extend returns a context of some members on top of the layer, which may be nil.
func (l *layer) extend(members []*member) *model.Context {
	context := &model.Context{Members: make([]model.Member, len(members))}
	for i, m := range members {
		context.Members[i] = m.Member
	}
	if l != nil {
		context.Inherited = l.shared
	}
	return context
}

func applySettings(candidates []candidate, applied settings) []*member {
	members := make([]*member, len(candidates))
	for i, e := range candidates {
		members[i] = new(e.member(applied))
	}
	return members
}
