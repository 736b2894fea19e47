package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

type claimedName struct {
	space model.Kind
	name  string
}

// assignNamesByPrecedence decides which item gets each name in one project or plugin. The members are ordered from the nearest
// folder outwards, which is the order of precedence for all kinds but skills and commands.
func (b *catalogBuilder) assignNamesByPrecedence(g *extensionGroup, members []*contextMember) {
	members = slices.DeleteFunc(slices.Clone(members), func(m *contextMember) bool {
		return m.Item.Kind.Namespace() == "" || !m.Status.Usable() || m.from.owner != nil
	})
	slices.SortStableFunc(members, func(x, y *contextMember) int { return slashNamePrecedence(x) - slashNamePrecedence(y) })
	holders := make(map[claimedName]*contextMember, len(members))
	for _, m := range members {
		c := claimedName{m.Item.Kind.Namespace(), m.from.primaryName()}
		if holder := holders[c]; holder != nil {
			b.handleNameClash(g, holder, m, c.name)
		} else {
			holders[c] = m
		}
	}
	// A skill can be called by the name in its frontmatter only if no other item has that name.
	for _, m := range members {
		if m.Item.Kind != model.Skill || m.Name == m.from.primaryName() || !m.Status.Usable() {
			continue
		}
		c := claimedName{model.Skill, m.Name}
		holder := holders[c]
		if holder == nil {
			holders[c] = m
			continue
		}
		if holder.from.group == m.from.group && m.from.group == g {
			b.reportNameClash(fault.DuplicateName, m, holder,
				"The name %s also belongs to %s, so this skill answers only to its folder's name, %s.", m.Name,
				holder.Item.Path, m.from.primaryName())
		}
		renamePlacement(&m.Placement, m.from.primaryName(), m.from.pathName)
	}
}

// slashNamePrecedence orders the items that compete for a name after a slash: skills before commands, personal ones before a
// project's, and those synced from the user's account last.
func slashNamePrecedence(m *contextMember) int {
	if m.from.synced {
		return 4
	}
	order := 0
	if m.Item.Kind == model.Command {
		order = 2
	}
	if m.Item.Kind.Namespace() == model.Skill && !m.from.group.Personal {
		order++
	}
	return order
}

// primaryName is the name that a placement always claims. For a skill, that is its folder's name and not the one in its
// frontmatter.
func (p *placedItem) primaryName() string {
	switch {
	case p.item.Kind != model.Skill:
		return p.Name
	case p.Plugin != "":
		return p.Plugin + ":" + p.pathName
	}
	return p.pathName
}

// handleNameClash handles two items that have the same name. Each project or plugin reports only the clashes of its own items, so
// that a clash is not reported again for every subfolder.
func (b *catalogBuilder) handleNameClash(g *extensionGroup, holder, loser *contextMember, name string) {
	together := holder.from.group == loser.from.group
	own := loser.from.group == g
	sameKind := holder.Item.Kind == loser.Item.Kind
	switch {
	case loser.Plugin != "" && !together:
		// The items come from two copies of one plugin. It is unknown which copy is installed, so no clash is reported.
		return
	case loser.Plugin != "" && !sameKind:
		if own {
			b.reportNameClash(fault.ContestedName, loser, holder,
				"The skill %s is also named %s. Only one of the two can be reached, and which is not documented.",
				holder.Item.Path, name)
		}
		return
	case sameKind && !together && loser.Item.Kind.Namespace() == model.Skill && !holder.from.group.Personal && !loser.from.synced:
		// A skill in a subfolder and a skill of the same name at the top of the repository both load, so no clash is reported.
		return
	}
	reason := fmt.Sprintf("The %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	if holder.from.group.Personal && !together {
		reason = fmt.Sprintf("Your personal %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	}
	fix := "Rename or delete one of the two."
	// A skill synced from the user's account always loses a name clash, so such a clash is not a tie.
	tied := together && sameKind && !loser.from.synced
	if tied {
		reason = fmt.Sprintf("%s is also named %s. %s", holder.Item.Path, name, model.TiedName)
	}
	downgradeStatus(&loser.Placement, model.Shadowed, reason, fix)
	loser.Winner = holder.Item.ID
	switch {
	case !own, loser.Item.Kind == model.MCP && loser.Plugin != "":
		// A plugin's lists of MCP servers are merged, so a repeated server name does no harm.
	case tied:
		b.reportNameClash(fault.DuplicateName, loser, holder, "%s %s", reason, fix)
		b.reportNameClash(fault.DuplicateName, holder, loser, "%s is also named %s. %s %s", loser.Item.Path, name, model.TiedName, fix)
	default:
		b.reportNameClash(fault.Shadowed, loser, holder, "It never runs. %s %s", reason, fix)
	}
}

func (b *catalogBuilder) reportNameClash(rule string, m, other *contextMember, format string, args ...any) {
	b.Faults = append(b.Faults, fault.Fault{
		Rule: rule, Subject: other.Item.Path, Path: m.Item.Path, Line: cmp.Or(m.Item.KeyLine("name"), 1), Item: m.Item.ID,
		Message: fmt.Sprintf(format, args...),
	})
}
