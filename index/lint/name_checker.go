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

// missingNameCertainty says how sure the checker is that a name refers to no existing item.
type missingNameCertainty int

const (
	unproven missingNameCertainty = iota
	likely
	certain
)

// suggestionBudget limits the number of name comparisons that are made in one repository to find "did you mean" suggestions.
const suggestionBudget = 1_000_000

// missingNameChecker detects names in hook matchers, permission rules and settings that refer to no existing item.
type missingNameChecker struct {
	directory *resolve.Directory
	// agents and skills map each known name, in lower case, to the item's main name.
	agents, skills map[string]string
	// budget is how many more names may be compared in search of a suggestion.
	budget int
}

func newMissingNameChecker(in *Input) *missingNameChecker {
	d := resolve.NewDirectory(in.Items, in.Contexts)
	return &missingNameChecker{d, d.MainNames(resolve.Agents), d.MainNames(resolve.Skills | resolve.Workflows), suggestionBudget}
}

var literalName = regexp.MustCompile(`^[\pL\pN_-]+(?::[\pL\pN_-]+)*$`)

// checkNameExists returns how certain it is that a name refers to no existing item, and the name that the author probably meant.
func (r *missingNameChecker) checkNameExists(n nameReference) (sure missingNameCertainty, meant string) {
	name, names, kind := strings.ToLower(n.name), r.skills, model.Skill
	if n.isAgent {
		names, kind = r.agents, model.Agent
	}
	prefix, _, prefixed := strings.Cut(name, ":")
	ours, loads := r.directory.Prefix(prefix)
	// A name with an unknown prefix is not reported: the prefix may be a plugin that was not indexed, or a parameter as in
	// Agent(model:opus).
	if !literalName.MatchString(name) || names[name] != "" || vocab.IsBuiltin(kind, name) || prefixed && !ours {
		return unproven, ""
	}
	isLonger := func(other string) bool { return strings.Contains(strings.ToLower(other), name) }
	if n.partial && slices.ContainsFunc(slices.AppendSeq(vocab.Builtins(kind), maps.Keys(names)), isLonger) {
		return unproven, ""
	}
	r.budget -= len(names)
	if r.budget > 0 {
		meant = suggestKnownName(name, names, n.by)
	}
	switch {
	case prefixed && (loads || n.by != nil && strings.EqualFold(n.by.Plugin, prefix)):
		return certain, meant
	case prefixed || n.relied || meant != "":
		return likely, meant
	}
	return unproven, ""
}

// suggestKnownName suggests a known name for an unknown one. It prefers one with the same prefix, and never suggests the item
// that uses the name.
func suggestKnownName(name string, names map[string]string, asker *model.Item) string {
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
	return cmp.Or(closestItemName(vocab.BareName(name), siblings), closestItemName(vocab.BareName(name), all))
}

// closestItemName returns the main name of the item whose name differs from bare by a typo or by one word, or "".
func closestItemName(bare string, names map[string]string) string {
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
		// Two names are similar if one word was added or dropped, or if one word was changed in a name of three or more words.
		longer := max(len(words), len(others))
		if shared > most && shared >= longer-1 && (len(words) != len(others) || longer > 2) {
			best, most = other, shared
		}
	}
	return names[best]
}
