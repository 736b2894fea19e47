package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// namespace returns the kind whose names an item competes for, or "".
func namespace(kind model.Kind) model.Kind {
	switch kind {
	case model.Skill, model.Command:
		return model.Skill
	case model.Agent, model.MCP, model.OutputStyle, model.Workflow:
		return kind
	default:
		return ""
	}
}

type claim struct {
	space model.Kind
	name  string
}

// settleNames decides who holds each name in a context. Seats come nearest
// first, which is the order of precedence for all but skills and commands.
func (b *builder) settleNames(g *group, seats []*seat) {
	seats = slices.DeleteFunc(slices.Clone(seats), func(s *seat) bool {
		return namespace(s.Item.Kind) == "" || !s.Status.Usable() || s.from.owner != nil
	})
	slices.SortStableFunc(seats, func(x, y *seat) int { return slashRank(x) - slashRank(y) })
	holders := make(map[claim]*seat, len(seats))
	for _, s := range seats {
		c := claim{namespace(s.Item.Kind), s.firmName()}
		if holder := holders[c]; holder != nil {
			b.clash(g, holder, s, c.name)
		} else {
			holders[c] = s
		}
	}
	// A skill gets its frontmatter name only if nothing else holds it.
	for _, s := range seats {
		if s.Item.Kind != model.Skill || s.Name == s.firmName() || !s.Status.Usable() {
			continue
		}
		c := claim{model.Skill, s.Name}
		holder := holders[c]
		if holder == nil {
			holders[c] = s
			continue
		}
		if holder.from.group == s.from.group && s.from.group == g {
			b.report(fault.DuplicateName, s, "The name %s also belongs to %s, so this skill answers only to its folder's name, %s.", s.Name, holder.Item.Path, s.firmName())
		}
		rename(&s.Placement, s.firmName(), s.from.pathName)
	}
}

// slashRank puts skills before commands, personal ones before a project's, and
// synced ones last.
func slashRank(s *seat) int {
	if s.from.synced {
		return 4
	}
	order := 0
	if s.Item.Kind == model.Command {
		order = 2
	}
	if namespace(s.Item.Kind) == model.Skill && !s.from.group.Personal {
		order++
	}
	return order
}

// firmName is the name that a seat always claims: for a skill, its folder's.
func (s *seat) firmName() string {
	switch {
	case s.Item.Kind != model.Skill:
		return s.Name
	case s.Plugin != "":
		return s.Plugin + ":" + s.from.pathName
	}
	return s.from.pathName
}

// clash handles a second claim to a name. Each context reports only on its own
// items, so that a clash is not reported again by every folder below.
func (b *builder) clash(g *group, holder, loser *seat, name string) {
	together := holder.from.group == loser.from.group
	own := loser.from.group == g
	sameKind := holder.Item.Kind == loser.Item.Kind
	switch {
	case loser.Plugin != "" && !together:
		// Two copies of one plugin: which one is installed cannot be told.
		return
	case loser.Plugin != "" && !sameKind:
		if own {
			b.report(fault.ContestedName, loser, "The skill %s is also named %s. Only one of the two can be reached, and which is not documented.", holder.Item.Path, name)
		}
		return
	case sameKind && !together && namespace(loser.Item.Kind) == model.Skill && !holder.from.group.Personal && !loser.from.synced:
		// A package's skill and the top one both load.
		return
	}
	reason := fmt.Sprintf("The %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	if holder.from.group.Personal && !together {
		reason = fmt.Sprintf("Your personal %s %s holds the name %s.", holder.Item.Kind, holder.Item.Path, name)
	}
	fix := "Rename or delete one of the two."
	// A synced skill yields by rule, not by chance.
	tied := together && sameKind && !loser.from.synced
	if tied {
		reason = fmt.Sprintf("%s is also named %s. Only one of the two loads, and which one is arbitrary.", holder.Item.Path, name)
	}
	lower(&loser.Placement, model.Shadowed, reason, fix)
	loser.Winner = holder.Item.ID
	switch {
	case !own, loser.Item.Kind == model.MCP && loser.Plugin != "":
		// A plugin's lists of servers are merged, so a repeat costs nothing.
	case tied:
		b.report(fault.DuplicateName, loser, "%s %s", reason, fix)
		b.report(fault.DuplicateName, holder, "%s is also named %s. Only one of the two loads, and which one is arbitrary. %s", loser.Item.Path, name, fix)
	default:
		b.report(fault.Shadowed, loser, "It never runs. %s %s", reason, fix)
	}
}

func (b *builder) report(rule string, s *seat, format string, args ...any) {
	b.Faults = append(b.Faults, fault.Fault{
		Rule: rule, Path: s.Item.Path, Line: cmp.Or(s.Item.KeyLine("name"), 1), Item: s.Item.ID, Message: fmt.Sprintf(format, args...),
	})
}
