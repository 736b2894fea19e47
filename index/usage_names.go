package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// claim is one way in which an item answers to a name.
type claim struct {
	item          *model.Item
	alias, usable bool
}

// rank is lower for the claim that Claude Code prefers.
func (c claim) rank() (rank int) {
	if !c.usable {
		rank += 2
	}
	if c.alias {
		rank++
	}
	return rank
}

type directory map[usage.Key][]claim

// recordable reports whether Claude Code records the use of an item by name.
func recordable(item *model.Item) bool { return item.Kind.Callable() && !item.ForOthers() }

func namespace(kind model.Kind) model.Kind {
	if kind == model.Command {
		return model.Skill
	}
	return kind
}

func newDirectory(items []*model.Item) directory {
	d := directory{}
	for _, item := range items {
		if !item.Kind.Callable() {
			continue
		}
		for _, p := range item.Placements {
			for i, name := range append([]string{p.Name}, p.Aliases...) {
				key := usage.Key{Kind: namespace(item.Kind), Name: usage.NameOf(name).Folded()}
				d[key] = append(d[key], claim{item, i > 0, p.Status.Usable() && recordable(item)})
			}
		}
	}
	return d
}

// lookup returns the items that a name counts for: the best claims of each
// repository. Those that it may have reached where these do not load come second.
func (d directory) lookup(key usage.Key) (counted, possible []*model.Item) {
	for _, kind := range []model.Kind{model.Skill, model.Agent} {
		if key.Kind != "" && key.Kind != kind {
			continue
		}
		claims, best := d[usage.Key{Kind: kind, Name: key.Name.Folded()}], map[string]int{}
		for _, c := range claims {
			if rank, seen := best[c.item.Repo]; !seen || c.rank() < rank {
				best[c.item.Repo] = c.rank()
			}
		}
		builtin := isBuiltin(usage.Key{Kind: kind, Name: key.Name})
		someUsable := slices.ContainsFunc(claims, func(c claim) bool { return c.usable })
		for _, c := range claims {
			switch {
			case builtin && c.rank() > 0, someUsable && !c.usable:
			case c.rank() > best[c.item.Repo]:
				possible = append(possible, c.item)
			case !slices.Contains(counted, c.item):
				counted = append(counted, c.item)
			}
		}
		// A bare collection gets its prefix from whoever installs it.
		if colon := strings.LastIndex(key.Name.Word, ":"); colon >= 0 && claims == nil {
			for _, c := range d[usage.Key{Kind: kind, Name: usage.NameOf(key.Name.Word[colon+1:]).Folded()}] {
				if c.item.Status == model.Library {
					possible = append(possible, c.item)
				}
			}
		}
	}
	return counted, possible
}

func isBuiltin(key usage.Key) bool {
	name := key.Name.Word
	return key.Kind != model.Skill && slices.ContainsFunc(vocab.Agents, func(agent string) bool { return strings.EqualFold(agent, name) }) ||
		key.Kind != model.Agent && (vocab.BundledSkills.Has(name) || vocab.Commands.Has(name) || vocab.CommandAliases.Has(name))
}
