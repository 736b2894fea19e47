package lint

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// certainty is how certain it is that no item has a name any more.
type certainty int

const (
	unproven certainty = iota
	likely
	certain
)

// suggestionBudget bounds the names that are compared for one repository.
const suggestionBudget = 1_000_000

// nameChecker tells whether a name in a matcher, permission rule or setting no longer stands for any item.
type nameChecker struct {
	directory *resolve.Directory
	// agents and skills map each known name, in lower case, to the item's main name.
	agents, skills map[string]string
	// budget is how many more names may be compared in search of a suggestion.
	budget int
}

func newNameChecker(in *Input) *nameChecker {
	d := resolve.NewDirectory(in.Items, in.Contexts)
	return &nameChecker{d, d.MainNames(resolve.Agents), d.MainNames(resolve.Skills | resolve.Workflows), suggestionBudget}
}

var literalName = regexp.MustCompile(`^[\pL\pN_-]+(?::[\pL\pN_-]+)*$`)

// check tells how certain it is that no item has the name any more, and suggests the name that was meant.
func (r *nameChecker) check(n nameUse) (sure certainty, meant string) {
	name, names, kind := strings.ToLower(n.name), r.skills, model.Skill
	if n.isAgent {
		names, kind = r.agents, model.Agent
	}
	prefix, _, prefixed := strings.Cut(name, ":")
	ours, loads := r.directory.Prefix(prefix)
	// An unknown prefix belongs to a plugin from elsewhere, or is a parameter as in Agent(model:opus).
	if !literalName.MatchString(name) || names[name] != "" || vocab.IsBuiltin(kind, name) || prefixed && !ours {
		return unproven, ""
	}
	isLonger := func(other string) bool { return strings.Contains(strings.ToLower(other), name) }
	if n.partial && slices.ContainsFunc(slices.AppendSeq(vocab.Builtins(kind), maps.Keys(names)), isLonger) {
		return unproven, ""
	}
	r.budget -= len(names)
	if r.budget > 0 {
		meant = similarName(name, names, n.by)
	}
	switch {
	case prefixed && (loads || n.by != nil && strings.EqualFold(n.by.Plugin, prefix)):
		return certain, meant
	case prefixed || n.relied || meant != "":
		return likely, meant
	}
	return unproven, ""
}

// similarName suggests a known name for an unknown one. It prefers one with the same prefix, and never suggests the item
// that uses the name.
func similarName(name string, names map[string]string, asker *model.Item) string {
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

// nearest returns the main name of the item whose name differs from bare by a typo or by one word, or "".
func nearest(bare string, names map[string]string) string {
	sorted := slices.Sorted(maps.Keys(names))
	if mistyped := typo.Closest(bare, sorted); mistyped != "" {
		return names[mistyped]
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
