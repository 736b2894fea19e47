package lint

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// certainty is how sure it is that a name is gone.
type certainty int

const (
	unproven certainty = iota
	likely
	firm
)

// suggestionBudget bounds the names that are compared for one repository.
const suggestionBudget = 1_000_000

// roster holds every name that a repository or the home folder answers to, in lower case.
type roster struct {
	// agents and skills map each name and alias to the name as invoked.
	agents, skills map[string]string
	// prefixes maps those of plugins and command folders to whether they are a plugin that loads.
	prefixes map[string]bool
	budget   int
}

func newRoster(in *Input) *roster {
	r := &roster{map[string]string{}, map[string]string{}, map[string]bool{}, suggestionBudget}
	for _, item := range in.Items {
		for _, placement := range item.Placements {
			r.add(item.Kind, placement, false)
		}
	}
	seen := map[*model.Context]bool{}
	for _, context := range in.Contexts {
		for part := context; part != nil && !seen[part]; part = part.Inherited {
			seen[part] = true
			for _, member := range part.Members {
				r.add(member.Item.Kind, member.Placement, context.Type == model.ProjectContext)
			}
		}
	}
	return r
}

func (r *roster) add(kind model.Kind, p model.Placement, inProject bool) {
	prefix, _, prefixed := strings.Cut(strings.ToLower(p.Name), ":")
	if kind == model.Plugin || prefixed && kind.Callable() {
		r.prefixes[prefix] = r.prefixes[prefix] || inProject && p.Plugin != "" && p.Status == model.Active
	}
	if !kind.Callable() && kind != model.Workflow {
		return
	}
	names := r.of(kind == model.Agent)
	for _, name := range append([]string{p.Name, vocab.BareName(p.Name)}, p.Aliases...) {
		if name = strings.ToLower(name); names[name] == "" {
			names[name] = p.Name
		}
	}
}

func (r *roster) of(agents bool) map[string]string {
	if agents {
		return r.agents
	}
	return r.skills
}

var literalName = regexp.MustCompile(`^[\pL\pN_-]+(?::[\pL\pN_-]+)*$`)

// judge tells how sure it is that a name is gone, and what it may have become.
func (r *roster) judge(n naming) (sure certainty, meant string) {
	name, names := strings.ToLower(n.name), r.of(n.isAgent)
	prefix, _, prefixed := strings.Cut(name, ":")
	loads, ours := r.prefixes[prefix]
	// A foreign prefix is another plugin's, or a parameter as in Agent(model:opus).
	if !literalName.MatchString(name) || names[name] != "" || isBuiltIn(name, n) || prefixed && !ours {
		return unproven, ""
	}
	if n.partial {
		for other := range names {
			if strings.Contains(other, name) {
				return unproven, ""
			}
		}
	}
	if r.budget -= len(names); r.budget > 0 {
		meant = likeName(name, names, n.by)
	}
	switch {
	case prefixed && (loads || n.by != nil && strings.EqualFold(n.by.Plugin, prefix)):
		return firm, meant
	case prefixed || n.relied || meant != "":
		return likely, meant
	}
	return unproven, ""
}

func isBuiltIn(name string, n naming) bool {
	builtIn := vocab.Agents
	if !n.isAgent {
		builtIn = slices.Concat(vocab.BundledSkills, vocab.Commands, vocab.CommandAliases)
	}
	return slices.ContainsFunc(builtIn, func(other string) bool {
		return strings.EqualFold(other, name) || n.partial && strings.Contains(strings.ToLower(other), name)
	})
}

// likeName prefers a name behind the same prefix, and never offers the item that asks.
func likeName(name string, names map[string]string, asker *model.Item) string {
	prefix := strings.TrimSuffix(name, vocab.BareName(name))
	siblings, all := map[string]string{}, map[string]string{}
	for other, invoked := range names {
		if asker != nil && asker.Kind.Callable() && invoked == asker.Name {
			continue
		}
		all[other] = invoked
		if rest, found := strings.CutPrefix(other, prefix); found && prefix != "" {
			siblings[rest] = invoked
		}
	}
	return cmp.Or(nearest(vocab.BareName(name), siblings), nearest(vocab.BareName(name), all))
}

// nearest returns what is invoked by the name that differs by a slip or one word, or "".
func nearest(bare string, names map[string]string) string {
	sorted := slices.Sorted(maps.Keys(names))
	if slip := typo.Closest(bare, sorted); slip != "" {
		return names[slip]
	}
	words, best, most := strings.Split(bare, "-"), "", 0
	for _, other := range sorted {
		others, shared := strings.Split(other, "-"), 0
		for _, word := range words {
			if slices.Contains(others, word) {
				shared++
			}
		}
		// One word was added or dropped, or of three and more one was changed.
		longer := max(len(words), len(others))
		if shared > most && shared >= longer-1 && (len(words) != len(others) || longer > 2) {
			best, most = other, shared
		}
	}
	return names[best]
}
