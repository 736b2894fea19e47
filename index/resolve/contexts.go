package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

func (b *builder) buildContexts() {
	projects := map[string]*group{}
	for _, g := range b.Catalog.groups {
		if g.Type == model.ProjectContext {
			projects[g.Dir] = g
		}
	}
	personal, pluginFinder := cmp.Or(b.home.personalProject(), b.personalProject()), newPluginFinder(b.Catalog, b.home, b.supply)
	// Projects go first, the top one before all: they decide which plugins are on.
	enabledIn := map[*group]*group{}
	atTop := settingsFor(cmp.Or(projects["."], personal), nil, personal)
	ordered := slices.Clone(b.Catalog.groups)
	slices.SortStableFunc(ordered, func(x, y *group) int { return cmp.Or(contextOrder(x)-contextOrder(y), strings.Compare(x.Dir, y.Dir)) })
	inherited := &inheritance{b, projects, personal, settingsFor(nil, projects["."], personal), map[layerKey]*layer{}}
	for _, g := range ordered {
		var applied settings
		var below *layer
		var absent []model.AbsentPlugins
		candidates, rejected := candidatesOf(g), g.Rejected
		if g.Type == model.ProjectContext {
			applied = settingsFor(g, projects["."], personal)
			on := pluginFinder.enable(g, applied)
			absent, b.Faults = on.absent, append(b.Faults, on.faults...)
			for _, plugin := range on.plugins {
				enabledIn[plugin] = cmp.Or(enabledIn[plugin], g)
			}
			rejected = rejectedFor(g, projects["."], personal, on.plugins)
			below = inherited.of(g, on.plugins)
			if settings(g.Settings).switchesItems() {
				candidates = append(candidates, below.switchedBy(applied, inherited.usual)...)
			}
			for _, gone := range b.displaced(g, below) {
				candidates = append(slices.DeleteFunc(candidates, func(e candidate) bool { return e.placed == gone.placed }), gone)
			}
		}
		members := applySettings(below.withCompetitors(candidates), applied)
		context := below.extend(b.settle(g, members))
		context.Absent, context.Rejected = absent, rejected
		b.addContext(g, context, applied)
		for _, m := range members {
			if m.from.group == g {
				m.from.outcome = m.Placement
				viewFromTop(&m.from.outcome, m.from, projects["."], enabledIn[g], atTop)
			}
		}
	}
}

func contextOrder(g *group) int {
	switch {
	case g.Type == model.ProjectContext && g.Dir == ".":
		return 0
	case g.Type == model.ProjectContext:
		return 1
	case g.Type == model.PluginContext:
		return 2
	}
	return 3
}

// settingsFor lists the settings files of a session that starts in a project. The settings of parent folders do not apply,
// except for settings.local.json at the top of the repository.
func settingsFor(project, top, personal *group) settings {
	var applied settings
	if personal != nil && personal != project {
		applied = append(applied, personal.Settings...)
	}
	if project != nil {
		applied = append(applied, project.Settings...)
	}
	if top != nil && top != project {
		for _, file := range top.Settings {
			if isLocalSettings(file.Path) {
				applied = append(applied, file)
			}
		}
	}
	return applied
}

// rejectedFor lists the rejected files that a session in a project would otherwise use.
func rejectedFor(project, top, personal *group, plugins []*group) []model.RejectedFile {
	rejected := slices.Clone(project.Rejected)
	if top != nil && top != project {
		for _, file := range top.Rejected {
			if path.Base(file.Path) != "settings.json" {
				rejected = append(rejected, file)
			}
		}
	}
	for _, g := range append([]*group{personal}, plugins...) {
		if g != nil && g != project {
			rejected = append(rejected, g.Rejected...)
		}
	}
	return rejected
}

func isLocalSettings(name string) bool { return path.Base(name) == "settings.local.json" }

// settle decides who holds each name, and reports the clashes of g's own items.
// A file that is reached twice loads once, so it is returned once.
func (b *builder) settle(g *group, members []*member) []*member {
	var distinct []*member
	first := make(map[*model.Item]int, len(members))
	for _, m := range members {
		if at, seen := first[m.Item]; !seen {
			first[m.Item], distinct = len(distinct), append(distinct, m)
		} else if rank(m.Status) < rank(distinct[at].Status) {
			distinct[at] = m
		}
	}
	if g == nil || g.Type != model.CollectionContext {
		b.settleNames(g, distinct)
	}
	return distinct
}

func (b *builder) addContext(g *group, context *model.Context, applied settings) {
	if len(g.placed) == 0 && len(g.Settings) == 0 && len(g.Rejected) == 0 {
		return
	}
	context.ID, context.Repo, context.Type, context.Dir, context.Name = g.contextID, b.Repo, g.Type, g.Dir, cmp.Or(g.Name, g.Dir)
	context.BudgetFraction = applied.number(defaultBudgetFraction, "skillListingBudgetFraction")
	context.BudgetChars = int(applied.number(0, "env", "SLASH_COMMAND_TOOL_CHAR_BUDGET"))
	context.ListingChars = int(applied.number(model.DefaultListingChars, "skillListingMaxDescChars"))
	b.Contexts = append(b.Contexts, context)
}

// viewFromTop turns a placement's status in its own context into its status for a session that starts at the top of the
// repository.
func viewFromTop(outcome *model.Placement, p *placed, top, enabledIn *group, atTop settings) {
	g := p.group
	switch {
	case g.Type == model.ProjectContext && g.Dir != "." && !g.Personal:
		reason := "It loads in a session that starts in " + g.Dir + "."
		if kind := p.item.Kind; kind == model.Skill || kind == model.Rule || kind == model.Instructions {
			reason = "It loads in a session that starts in " + g.Dir + ", or once work touches a file there."
		}
		downgrade(outcome, model.Conditional, reason, "")
		if excluded := atTop.excludes(p); excluded != "" {
			downgrade(outcome, model.Ignored, excluded, "")
		}
		if p.item.Kind == model.Skill && top != nil && top.holdsSlashName(p.pathName, p.item) {
			rename(outcome, g.Dir+":"+p.pathName, append([]string{outcome.Name}, outcome.Aliases...)...)
		}
	case g.Type != model.PluginContext:
	case enabledIn != nil && (enabledIn.Dir == "." || enabledIn.Personal):
		m := model.Member{Item: p.item, Placement: *outcome}
		atTop.deny(&m)
		*outcome = m.Placement
	case enabledIn != nil:
		downgrade(outcome, model.Conditional, "The plugin "+g.Name+" is enabled for sessions that start in "+enabledIn.Dir+".", "")
	default:
		reason, fix := "It loads where the plugin "+g.Name+" is installed and enabled.", ""
		if _, offIn := atTop.enables(g); offIn != "" {
			reason = "The plugin " + g.Name + " is switched off in " + offIn + "."
		} else if g.OptIn {
			reason = "The plugin " + g.Name + " sets defaultEnabled to false, so it is off until someone enables it."
		}
		if len(g.Keys) > 0 {
			fix = "To enable it, set " + g.Keys[0] + " to true under enabledPlugins."
		}
		downgrade(outcome, model.Conditional, reason, fix)
	}
}

func (g *group) holdsSlashName(name string, except *model.Item) bool {
	if g.slashNames == nil {
		g.slashNames = map[string]*model.Item{}
		for _, p := range g.placed {
			if p.Status.Usable() && p.item.Kind.Namespace() == model.Skill {
				g.slashNames[p.pathName], g.slashNames[p.Name] = p.item, p.item
			}
		}
	}
	holder := g.slashNames[name]
	return holder != nil && holder != except
}
