package calls

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// resolve finds what a name stands for, seen from this item. An item that loads with this one takes precedence over a
// built-in. An item elsewhere in the repository does not, unless this is a library item, for which nothing else is known of
// where it will be installed.
func (s *source) resolve(name string, in resolve.Namespaces) (target *model.Member, builtin bool) {
	if name == "" {
		return nil, false
	}
	builtin = isBuiltin(name, in)
	target = s.repo.InContext(s.Item, name, in)
	if target == nil && (!builtin || s.Status == model.Library && in == skills) {
		target = s.repo.InRepository(s.Item, name, in)
		if target != nil && isOutOfUse(target.Item, s.Item) {
			target = nil
		}
	}
	if builtin && (target == nil || !target.Status.Usable() && in == agents) {
		return nil, true
	}
	return target, false
}

// isOutOfUse reports whether a target is a fixture or a template, and so cannot answer the call of an item that is neither.
func isOutOfUse(target, caller *model.Item) bool { return target.Aside != "" && caller.Aside == "" }

func isBuiltin(name string, in resolve.Namespaces) bool {
	return in&agents != 0 && vocab.IsBuiltin(model.Agent, name) || in&skills != 0 && vocab.IsBuiltin(model.Skill, name)
}

// obstacle says why a call cannot work, or returns "".
func (s *source) obstacle(call model.EdgeType, target *model.Member) string {
	switch {
	case target.Status == model.Ignored && s.Status.Usable():
		return strings.TrimSpace(target.Name + " does not load. " + target.Reason)
	case target.Item.Fields.DisableModelInvocation && target.Status != model.Degraded:
		if call == model.Preload {
			return target.Name + " sets disable-model-invocation, so it cannot be preloaded."
		}
		return target.Name + " sets disable-model-invocation, so only a person can start it."
	case target.Override == "off" || target.Override == "user-invocable-only":
		return fmt.Sprintf("skillOverrides sets %s to %q, which hides it from the model.", target.Name, target.Override)
	case target.Barred != "" && call == model.Invoke:
		return target.Name + " is denied. " + target.Barred
	}
	return s.lacksTool(call)
}

// lacksTool says why the item does not have the tool for a call, or returns "".
func (s *source) lacksTool(call model.EdgeType) string {
	tool := map[model.EdgeType]string{model.Dispatch: "Agent", model.Invoke: "Skill"}[call]
	if tool == "" || s.Kind != model.Agent {
		return ""
	}
	gives := func(rule string) bool {
		name, _ := vocab.SplitRule(rule)
		return name == tool || name == "*" || name == "SlashCommand" && tool == "Skill"
	}
	switch {
	case slices.ContainsFunc(s.Fields.DisallowedTools, gives):
		return fmt.Sprintf("The disallowedTools of %s remove the %s tool.", s.Name, tool)
	case s.Fields.Tools != nil && !slices.ContainsFunc(s.Fields.Tools, gives):
		return fmt.Sprintf("The tools of %s leave out the %s tool.", s.Name, tool)
	}
	return ""
}

// suggestionBudget bounds the names compared for one repository, so that
// thousands of missing targets among thousands of items stay quick.
const suggestionBudget = 2_000_000

// suggest gives each missing edge the likeliest existing name.
func suggest(edges []model.Edge, repo *repository) {
	type question struct {
		name string
		in   resolve.Namespaces
	}
	answers, budget := map[question]string{}, suggestionBudget
	for i := range edges {
		edge := &edges[i]
		if edge.State != model.Missing && edge.State != model.External {
			continue
		}
		asked := question{strings.ToLower(edge.Target), skills}
		if edge.Type == model.Dispatch || edge.Type == model.Fork {
			asked.in = agents
		}
		likely, known := answers[asked]
		if !known && budget > 0 {
			budget -= len(repo.names.spaces)
			likely = repo.names.closest(asked.name, asked.in)
			answers[asked] = likely
		}
		if edge.State == model.External && !strings.HasSuffix(asked.name, ":"+likely) {
			continue // a name that is merely alike says nothing about another plugin
		}
		target := repo.Find(repo.byID[edge.From], likely, asked.in)
		if target == nil && asked.in == agents {
			target = repo.InRepository(repo.byID[edge.From], likely, agentFiles)
		}
		if target != nil && target.Item.ID != edge.From && !isOutOfUse(target.Item, repo.byID[edge.From]) {
			edge.Suggestion = target.Name
		}
	}
}

// closest returns the name that a missing one most likely means, or "". That is a name with a few letters changed, the same
// name under another prefix, or the name with words added, left out or changed.
func (t *nameTable) closest(missing string, in resolve.Namespaces) string {
	bare := missing[strings.LastIndexAny(missing, ":/")+1:]
	typos := min(len(bare)/4, 3)
	best, least := "", 0
	var reworded []string
	for name, spaces := range t.spaces {
		if spaces&in == 0 {
			continue
		}
		gap, cost := max(len(name)-len(bare), len(bare)-len(name)), -1
		if gap <= typos {
			if distance := levenshtein.ComputeDistance(name, bare); distance <= typos {
				cost = distance
			}
		}
		if cost < 0 && (extends(name, bare) || extends(bare, name)) {
			cost = typos + gap
		}
		if cost < 0 && differsByOneWord(name, bare) {
			reworded = append(reworded, name)
		}
		if cost >= 0 && (best == "" || cost < least || cost == least && name < best) {
			best, least = name, cost
		}
	}
	if best == "" && len(reworded) == 1 { // among several, the shared words tell nothing
		return reworded[0]
	}
	return best
}

// extends reports whether long is short with words before it, or with its kind
// after it.
func extends(long, short string) bool {
	if rest, ok := strings.CutPrefix(long, short); ok {
		return rest == "-agent" || rest == "-skill"
	}
	rest, ok := strings.CutSuffix(long, short)
	return ok && strings.HasSuffix(rest, "-") && strings.Contains(short, "-")
}

// differsByOneWord reports whether two names of several words have all but one of them in common.
func differsByOneWord(a, b string) bool {
	if count := strings.Count(a, "-"); count == 0 || count != strings.Count(b, "-") {
		return false
	}
	others, differing, telling := strings.Split(b, "-"), 0, false
	for i, word := range strings.Split(a, "-") {
		if word != others[i] {
			differing++
		} else {
			telling = telling || !englishWords[word].has(kindNoun)
		}
	}
	return differing == 1 && telling
}
