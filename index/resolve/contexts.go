package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

func (b *catalogBuilder) buildContexts() {
	resolver := b.newContextResolver(b.hasFile)
	top, personal := resolver.projects["."], resolver.personal
	// Projects are handled first, starting with the project at the top of the repository, because their settings decide
	// which plugins are enabled.
	enabledIn := map[*extensionGroup]*extensionGroup{}
	atTop := settingsFilesForProject(cmp.Or(top, personal), nil, personal)
	ordered := slices.Clone(b.Catalog.groups)
	slices.SortStableFunc(ordered, func(x, y *extensionGroup) int {
		return cmp.Or(groupSortRank(x)-groupSortRank(y), strings.Compare(x.Dir, y.Dir))
	})
	for _, g := range ordered {
		resolved := resolver.resolve(g)
		for _, plugin := range resolved.enabled {
			enabledIn[plugin] = cmp.Or(enabledIn[plugin], g)
		}
		b.addContext(g, resolved.context, resolved.applied)
		for _, m := range resolved.members {
			if m.from.group == g {
				m.from.outcome = m.Placement
				adjustStatusForRepoRoot(&m.from.outcome, m.from, top, enabledIn[g], atTop)
			}
		}
	}
}

func groupSortRank(g *extensionGroup) int {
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

// settingsFilesForProject lists the settings files of a session that starts in a project. The settings of parent folders do not apply,
// except for settings.local.json at the top of the repository.
func settingsFilesForProject(project, top, personal *extensionGroup) settingsFiles {
	var applied settingsFiles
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
func rejectedFor(project, top, personal *extensionGroup, plugins []*extensionGroup) []model.RejectedFile {
	rejected := slices.Clone(project.Rejected)
	if top != nil && top != project {
		for _, file := range top.Rejected {
			if path.Base(file.Path) != "settings.json" {
				rejected = append(rejected, file)
			}
		}
	}
	for _, g := range append([]*extensionGroup{personal}, plugins...) {
		if g != nil && g != project {
			rejected = append(rejected, g.Rejected...)
		}
	}
	return rejected
}

func isLocalSettings(name string) bool { return path.Base(name) == "settings.local.json" }

// resolveNameClashes decides which item gets each name, and reports the name clashes among the items of g. A file that is reached
// by two paths loads once, so it is returned once.
func (b *catalogBuilder) resolveNameClashes(g *extensionGroup, members []*contextMember) []*contextMember {
	var distinct []*contextMember
	first := make(map[*model.Item]int, len(members))
	for _, m := range members {
		if at, seen := first[m.Item]; !seen {
			first[m.Item], distinct = len(distinct), append(distinct, m)
		} else if statusRank(m.Status) < statusRank(distinct[at].Status) {
			distinct[at] = m
		}
	}
	if g == nil || g.Type != model.CollectionContext {
		b.assignNamesByPrecedence(g, distinct)
	}
	return distinct
}

func (b *catalogBuilder) addContext(g *extensionGroup, context *model.Context, applied settingsFiles) {
	if len(g.placed) == 0 && len(g.Settings) == 0 && len(g.Rejected) == 0 {
		return
	}
	context.ID, context.Repo, context.Type, context.Dir, context.Name = g.contextID, b.Repo, g.Type, g.Dir, cmp.Or(g.Name, g.Dir)
	context.BudgetFraction = applied.effectiveNumber(defaultBudgetFraction, "skillListingBudgetFraction")
	context.BudgetChars = int(applied.effectiveNumber(0, "env", "SLASH_COMMAND_TOOL_CHAR_BUDGET"))
	context.ListingChars = int(applied.effectiveNumber(model.DefaultListingChars, "skillListingMaxDescChars"))
	b.Contexts = append(b.Contexts, context)
}

// adjustStatusForRepoRoot turns an item's load status within its own project or plugin into the status for a session that starts at
// the top of the repository.
func adjustStatusForRepoRoot(outcome *model.Placement, p *placedItem, top, enabledIn *extensionGroup, atTop settingsFiles) {
	g := p.group
	switch {
	case g.Type == model.ProjectContext && g.Dir != "." && !g.Personal:
		reason := "It loads in a session that starts in " + g.Dir + "."
		if kind := p.item.Kind; kind == model.Skill || kind == model.Rule || kind == model.Instructions {
			reason = "It loads in a session that starts in " + g.Dir + ", or once work touches a file there."
		}
		downgradeStatus(outcome, model.Conditional, reason, "")
		if excluded := atTop.explainClaudeMdExclusion(p); excluded != "" {
			downgradeStatus(outcome, model.Ignored, excluded, "")
		}
		if p.item.Kind == model.Skill && top != nil && top.hasSkillOrCommandNamed(p.pathName, p.item) {
			renamePlacement(outcome, g.Dir+":"+p.pathName, append([]string{outcome.Name}, outcome.Aliases...)...)
		}
	case g.Type != model.PluginContext:
	case enabledIn != nil && (enabledIn.Dir == "." || enabledIn.Personal):
		m := model.Member{Item: p.item, Placement: *outcome}
		atTop.applyDenyRules(&m)
		*outcome = m.Placement
	case enabledIn != nil:
		downgradeStatus(outcome, model.Conditional, "The plugin "+g.Name+" is enabled for sessions that start in "+enabledIn.Dir+".", "")
	default:
		reason, fix := "It loads where the plugin "+g.Name+" is installed and enabled.", ""
		if _, offIn := atTop.isPluginEnabled(g); offIn != "" {
			reason = "The plugin " + g.Name + " is switched off in " + offIn + "."
		} else if g.OptIn {
			reason = "The plugin " + g.Name + " sets defaultEnabled to false, so it is off until someone enables it."
		}
		if len(g.Keys) > 0 {
			fix = "To enable it, set " + g.Keys[0] + " to true under enabledPlugins."
		}
		downgradeStatus(outcome, model.Conditional, reason, fix)
	}
}

func (g *extensionGroup) hasSkillOrCommandNamed(name string, except *model.Item) bool {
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
