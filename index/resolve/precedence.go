package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

type claim struct {
	space model.Kind
	name  string
}

// settleNames decides who holds each name in a context. Members come nearest
// first, which is the order of precedence for all but skills and commands.
func (b *builder) settleNames(g *group, members []*member) {
	members = slices.DeleteFunc(slices.Clone(members), func(m *member) bool {
		return m.Item.Kind.Namespace() == "" || !m.Status.Usable() || m.from.owner != nil
	})
	slices.SortStableFunc(members, func(x, y *member) int { return slashRank(x) - slashRank(y) })
	holders := make(map[claim]*member, len(members))
	for _, m := range members {
		c := claim{m.Item.Kind.Namespace(), m.from.primaryName()}
		if holder := holders[c]; holder != nil {
			b.clash(g, holder, m, c.name)
		} else {
			holders[c] = m
		}
	}
	// A skill gets its frontmatter name only if nothing else holds it.
	for _, m := range members {
		if m.Item.Kind != model.Skill || m.Name == m.from.primaryName() || !m.Status.Usable() {
			continue
		}
		c := claim{model.Skill, m.Name}
		holder := holders[c]
		if holder == nil {
			holders[c] = m
			continue
		}
		if holder.from.group == m.from.group && m.from.group == g {
			b.report(fault.DuplicateName, m, holder, "The name %s also belongs to %s, so this skill answers only to its folder's name, %s.", m.Name,
				holder.Item.Path, m.from.primaryName())
		}
		rename(&m.Placement, m.from.primaryName(), m.from.pathName)
	}
}

// slashRank orders the items that compete for a name after a slash: skills before commands, personal ones before a
// project's, and those synced from the user's account last.
func slashRank(m *member) int {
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
func (p *placed) primaryName() string {
	switch {
	case p.item.Kind != model.Skill:
		return p.Name
	case p.Plugin != "":
		return p.Plugin + ":" + p.pathName
	}
	return p.pathName
}

// clash handles a second claim to a name. Each context reports only on its own
// items, so that a clash is not reported again by every folder below.
func (b *builder) clash(g *group, holder, loser *member, name string) {
	together := holder.from.group == loser.from.group
	own := loser.from.group == g
	sameKind := holder.Item.Kind == loser.Item.Kind
	switch {
	case loser.Plugin != "" && !together:
		// Two copies of one plugin: which one is installed cannot be told.
		return
	case loser.Plugin != "" && !sameKind:
		if own {
			b.report(fault.ContestedName, loser, holder,
				"The skill %s is also named %s. Only one of the two can be reached, and which is not documented.",
				holder.Item.Path, name)
		}
		return
	case sameKind && !together && loser.Item.Kind.Namespace() == model.Skill && !holder.from.group.Personal && !loser.from.synced:
		// A package's skill and the top one both load.
		return
	}
	reason := fmt.Sprintf("The %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	if holder.from.group.Personal && !together {
		reason = fmt.Sprintf("Your personal %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	}
	fix := "Rename or delete one of the two."
	// A synced skill always loses, so such a clash is not a tie.
	tied := together && sameKind && !loser.from.synced
	if tied {
		reason = fmt.Sprintf("%s is also named %s. Only one of the two loads, and which one is arbitrary.", holder.Item.Path, name)
	}
	downgrade(&loser.Placement, model.Shadowed, reason, fix)
	loser.Winner = holder.Item.ID
	switch {
	case !own, loser.Item.Kind == model.MCP && loser.Plugin != "":
		// A plugin's lists of servers are merged, so a repeat costs nothing.
	case tied:
		b.report(fault.DuplicateName, loser, holder, "%s %s", reason, fix)
		b.report(fault.DuplicateName, holder, loser,
			"%s is also named %s. Only one of the two loads, and which one is arbitrary. %s", loser.Item.Path,
			name, fix)
	default:
		b.report(fault.Shadowed, loser, holder, "It never runs. %s %s", reason, fix)
	}
}

func (b *builder) report(rule string, m, other *member, format string, args ...any) {
	b.Faults = append(b.Faults, fault.Fault{
		Rule: rule, Subject: other.Item.Path, Path: m.Item.Path, Line: cmp.Or(m.Item.KeyLine("name"), 1), Item: m.Item.ID,
		Message: fmt.Sprintf(format, args...),
	})
}
