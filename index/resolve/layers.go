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

// layer is what a session gets from one place: its own folder, its enabled
// plugins, a parent folder or the home folder. Sessions share the layers below
// their own, so a package costs its own items and not its parents' too.
type layer struct {
	below *layer
	// shared holds the layer's members, with those from below that it changes.
	shared   *model.Context
	entrants []entrant
	byClaim  map[claim][]entrant
	// fallbacks are the entrants that load only while there is no CLAUDE.md.
	fallbacks []entrant
}

// entrant is a placement with its precedence, the lowest first.
type entrant struct {
	*placed
	tier, position int
	// leftOut says why this session does not get it, though one in its own folder does.
	leftOut string
}

// A folder's tier is below zero, the more so the deeper it lies.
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

func entrantsOf(groups ...*group) (entrants []entrant) {
	for _, g := range groups {
		for _, p := range g.placed {
			entrants = append(entrants, entrant{placed: p, tier: tierOf(g), position: len(entrants)})
		}
	}
	return entrants
}

// claims lists all that a placement can contend for: its file and its names.
func (p *placed) claims() []claim {
	claims := []claim{{name: p.item.ID}}
	if space := p.item.Kind.Namespace(); space != "" {
		claims = append(claims, claim{space, p.Name}, claim{space, p.firmName()})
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

// withContenders adds the entrants of these layers that contend with the given
// ones, directly or through others, and orders all by precedence.
func (l *layer) withContenders(entrants []entrant) []entrant {
	if l == nil {
		return entrants
	}
	all, taken := slices.Clone(entrants), map[*placed]bool{}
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
			for lower := range l.downwards() {
				for _, e := range lower.byClaim[c] {
					if !taken[e.placed] {
						taken[e.placed], all = true, append(all, e)
					}
				}
			}
		}
	}
	slices.SortFunc(all, func(x, y entrant) int { return cmp.Or(x.tier-y.tier, x.position-y.position) })
	return all
}

// switchedBy lists the entrants that some settings treat otherwise than the usual ones do.
func (l *layer) switchedBy(applied, usual settings) (switched []entrant) {
	for lower := range l.downwards() {
		for _, e := range lower.entrants {
			now, before := e.member(applied), e.member(usual)
			if now.Status != before.Status || now.Reason != before.Reason || now.Override != before.Override || now.Barred != before.Barred {
				switched = append(switched, e)
			}
		}
	}
	return switched
}

func (e entrant) member(applied settings) member {
	m := member{model.Member{Item: e.item, Placement: e.Placement}, e.placed}
	if e.leftOut != "" {
		lower(&m.Placement, model.Ignored, e.leftOut, "")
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
		if dir = path.Dir(dir); in.projects[dir] != nil {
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
	entrants := entrantsOf(groups...)
	if len(entrants) == 0 {
		return below
	}
	l := &layer{below: below, entrants: entrants, byClaim: map[claim][]entrant{}}
	for i := range entrants {
		if !entrants[i].isInherited() {
			entrants[i].leftOut = "A session reads hooks from the settings of the folder that it starts in, not from a parent's."
		}
		e := entrants[i]
		if e.item.Kind == model.Instructions && e.Status.Usable() && !e.loadsDespite((*placed).isFallback) {
			l.fallbacks = append(l.fallbacks, e)
		}
		for _, c := range e.claims() {
			l.byClaim[c] = append(l.byClaim[c], e)
		}
	}
	l.shared = below.extend(in.builder.settle(nil, admit(below.withContenders(entrants), in.usual)))
	in.layers[key] = l
	return l
}

// isInherited is false for the hooks in a parent's settings, but for the local file at the top.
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

func admit(entrants []entrant, applied settings) []*member {
	members := make([]*member, len(entrants))
	for i, e := range entrants {
		members[i] = new(e.member(applied))
	}
	return members
}
