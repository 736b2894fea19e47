package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// Unowned stands for the actions that have no owner, in a Filter and in the counts.
const Unowned = "none"

// Plan is the actions that pass a filter. Each count ignores the filter of its own kind.
type Plan struct {
	// Schema changes only if a field is renamed or removed.
	Schema  int              `json:"schema"`
	Actions []Action         `json:"actions"`
	Types   []question.Count `json:"types"`
	Owners  []question.Count `json:"owners"`
	Repos   []question.Count `json:"repos"`
	// Coverage counts the items that were looked at, and LeftOut says what the actions do not cover.
	Coverage index.Coverage `json:"coverage"`
	LeftOut  []Omission     `json:"left_out"`
}

// Admits reports whether something with these owners passes the filter.
func (f Filter) Admits(owners []string) bool {
	wanted := strings.TrimPrefix(strings.TrimSpace(f.Owner), "@")
	return wanted == "" || wanted == Unowned && len(owners) == 0 ||
		slices.ContainsFunc(owners, func(owner string) bool { return strings.EqualFold(strings.TrimPrefix(owner, "@"), wanted) })
}

// Apply filters some actions, and keeps their order.
func (f Filter) Apply(actions []Action) Plan {
	plan := Plan{Schema: 1, Actions: []Action{}}
	types, owners, repos := map[string]int{}, map[string]int{}, map[string]int{}
	count := func(counts map[string]int, passes bool, values ...string) {
		for _, value := range values {
			if passes {
				counts[value]++
			}
		}
	}
	spellings := map[string]string{}
	for _, action := range actions {
		var owned []string
		for _, owner := range action.Owners {
			key := strings.ToLower(strings.TrimPrefix(owner, "@"))
			spellings[key] = cmp.Or(spellings[key], owner)
			owned = append(owned, spellings[key])
		}
		owned = distinct(owned)
		if len(owned) == 0 {
			owned = []string{Unowned}
		}
		byOwner := f.Admits(action.Owners)
		byRepo, byType := f.Repo == "" || slices.Contains(action.Repos, f.Repo), f.Type == "" || f.Type == action.Type
		count(types, byOwner && byRepo, string(action.Type))
		count(owners, byRepo && byType, owned...)
		count(repos, byOwner && byType, action.Repos...)
		if byOwner && byRepo && byType {
			plan.Actions = append(plan.Actions, action)
		}
	}
	plan.Types, plan.Owners, plan.Repos = largestFirst(types), largestFirst(owners), largestFirst(repos)
	return plan
}

func largestFirst(counts map[string]int) []question.Count {
	all := []question.Count{}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, question.Count{Value: value, Count: counts[value]})
	}
	slices.SortStableFunc(all, func(a, b question.Count) int { return cmp.Compare(b.Count, a.Count) })
	return all
}
