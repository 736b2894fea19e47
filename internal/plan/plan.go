// Package plan builds the clean-up plan: a ranked list of actions, drawn from findings, duplicates, conflicts, token budgets and usage.
package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Type says what kind of work an action asks for.
type Type string

// The types of action.
const (
	Fix       Type = "fix"
	Merge     Type = "merge"
	Reconcile Type = "reconcile"
	Boundary  Type = "boundary"
	Shorten   Type = "shorten"
	Retire    Type = "retire"
)

// Types lists them all.
func Types() []Type { return []Type{Fix, Merge, Reconcile, Boundary, Shorten, Retire} }

// Action is one thing to do, for one cause. Its texts hold the repository's words, and are untrusted.
type Action struct {
	Type Type `json:"type"`
	// Message says what to do, and Why what is gained by it.
	Message string `json:"message"`
	Why     string `json:"why"`
	// Items holds the ids of all the items involved. Keep holds those that remain after a merge.
	Items  []string `json:"items"`
	Keep   []string `json:"keep,omitempty"`
	Repos  []string `json:"repos"`
	Owners []string `json:"owners"`
	// Callers holds the ids of other items that call what is to be removed or fixed.
	Callers []string `json:"callers"`
	// TokensSaved estimates how many fewer tokens are always loaded afterwards.
	TokensSaved int        `json:"tokens_saved"`
	Evidence    []Evidence `json:"evidence"`
	// Mentions holds the lines, in any file, that name what a merge or a retirement removes. Only a query fills it in.
	Mentions []Evidence `json:"mentions,omitempty"`

	// misroutes counts the routed requests that went astray. An action with any comes before all others.
	misroutes int
	value     float64
	removes   []*model.Item
}

// Evidence is one line that shows the need for an action.
type Evidence struct {
	Repo string `json:"repo"`
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Item is the id of the item on that line, if any. Other is the id of the item that it is compared with.
	Item  string `json:"item,omitempty"`
	Other string `json:"other,omitempty"`
	// Rule and Key are set for a finding, and Family for drifted copies.
	Key    string `json:"key,omitempty"`
	Rule   string `json:"rule,omitempty"`
	Family string `json:"family,omitempty"`
	// Update is true if Item is a copy that lacks changes of Other, its upstream.
	Update bool `json:"update,omitempty"`
}

// planner gathers the actions of one snapshot.
type planner struct {
	*index.Snapshot
	sessions *sessions
	callers  map[string][]string
	// leaving holds the items that an earlier action removes, so that no later action asks to improve them. staying holds the
	// items that a merge keeps.
	leaving, staying map[*model.Item]bool
	// upstreams holds the items that others were copied from, and stale the copies that lack changes. Both need withHistory.
	withHistory      bool
	upstreams, stale map[*model.Item]bool
	actions          []Action
}

// Of returns all actions, the most valuable first. Callers must not change them. It waits for the history of copies.
func Of(s *index.Snapshot) []Action {
	type key struct{ commits string } // A commit changes the history without making a new snapshot.
	var commits strings.Builder
	for _, repo := range s.Repos {
		commits.WriteString(s.Repo(repo.Name).Commit)
	}
	return index.Derived(s, key{commits.String()}, func() []Action { return buildActions(s, true) })
}

// WithoutHistory is like Of, but does not wait for git. It points to drifted copies, and does not say what to do about them.
func WithoutHistory(s *index.Snapshot) []Action {
	type key struct{}
	return index.Derived(s, key{}, func() []Action { return buildActions(s, false) })
}

func buildActions(s *index.Snapshot, withHistory bool) []Action {
	p := &planner{
		Snapshot: s, sessions: sessionsOf(s), callers: map[string][]string{}, actions: []Action{},
		leaving: map[*model.Item]bool{}, staying: map[*model.Item]bool{},
		withHistory: withHistory, upstreams: map[*model.Item]bool{}, stale: map[*model.Item]bool{},
	}
	for _, edge := range s.Edges {
		if edge.To != "" && edge.To != edge.From && edge.Type.Call() {
			p.callers[edge.To] = append(p.callers[edge.To], edge.From)
		}
	}
	p.planMerges()
	p.planRetirements()
	p.planFixes()
	p.planMissingCalls()
	p.planMisroutes()
	p.planBoundaries()
	if withHistory {
		p.planUpdates()
	}
	p.planReconciliations()
	p.planShortenings()
	slices.SortStableFunc(p.actions, func(a, b Action) int {
		return cmp.Or(b.misroutes-a.misroutes, cmp.Compare(b.value, a.value), cmp.Compare(a.Message, b.Message))
	})
	return p.actions
}

// The base score of each kind of action. What is certainly broken scores highest, and what is only likely to help scores lowest.
const (
	worthOfError     = 100
	worthOfUnloaded  = 80
	worthOfDuplicate = 70
	worthOfJudged    = 70
	worthOfWarning   = 55
	worthOfBudget    = 45
	worthOfUnused    = 45
	worthOfDrift     = 40
	worthOfPossible  = 30
)

// loadFactor lowers an action's score if its items load only sometimes, or are not installed anywhere.
func loadFactor(items []*model.Item) (most float64) {
	if len(items) == 0 {
		return 1
	}
	for _, item := range items {
		most = max(most, cmp.Or(map[model.Status]float64{model.Library: 0.5, model.Conditional: 0.9}[item.Status], 1))
	}
	return most
}

// add fills in an action's items, owners, callers and score, and appends it. The callers listed are those of the items in called.
func (p *planner) add(action Action, worth float64, items, called []*model.Item) {
	for _, item := range items {
		action.Items, action.Owners = append(action.Items, item.ID), append(action.Owners, item.Owners...)
		action.Repos = append(action.Repos, item.Repo)
	}
	for _, evidence := range action.Evidence {
		action.Repos = append(action.Repos, evidence.Repo)
	}
	for _, item := range called {
		action.Callers = append(action.Callers, p.callers[item.ID]...)
	}
	action.Items, action.Owners, action.Repos = distinct(action.Items), distinct(action.Owners), distinct(action.Repos)
	action.Callers = distinct(slices.Concat(action.Items, action.Callers))[len(action.Items):]
	// Size raises the score only logarithmically, so that a hundred small things do not outrank one that is broken.
	size := math.Log2(float64(len(action.Evidence))) + math.Log2(1+float64(action.TokensSaved)/200)
	action.value = worth * loadFactor(items) * (1 + min(size, 6)/20)
	p.actions = append(p.actions, action)
}

// distinct keeps the first of each value, and is never nil.
func distinct[T comparable](values []T) []T {
	kept, seen := []T{}, map[T]bool{}
	for _, value := range values {
		if !seen[value] {
			kept, seen[value] = append(kept, value), true
		}
	}
	return kept
}

// groupBy groups values by a key, in the order in which the keys first appear.
func groupBy[T any, K comparable](values []T, keyOf func(T) K) (groups [][]T) {
	at := map[K]int{}
	for _, value := range values {
		key := keyOf(value)
		if _, known := at[key]; !known {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], value)
	}
	return groups
}

func evidenceAt(item *model.Item, line int, format string, args ...any) Evidence {
	return Evidence{Repo: item.Repo, Path: item.Path, Line: line, Item: item.ID, Text: fmt.Sprintf(format, args...)}
}

func label(item *model.Item) string { return fmt.Sprintf("the %s %s", item.Kind, item.Name) }

// labels names items with their kind, such as "the skills ship and audit". The kind is left out if they have several.
func labels(items []*model.Item) string {
	if slices.ContainsFunc(items, func(item *model.Item) bool { return item.Kind != items[0].Kind }) {
		return names(items)
	}
	if !slices.ContainsFunc(items, func(item *model.Item) bool { return item.Name != items[0].Name }) {
		return label(items[0])
	}
	return fmt.Sprintf("the %s %s", display.Plural(string(items[0].Kind)), names(items))
}

// A sentence lists at most namesListed names, and fewer if they take more than lettersListed bytes.
const namesListed, lettersListed = 3, 70

func names(items []*model.Item) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Name)
	}
	return listedBriefly(all)
}

// listedBriefly is like listed, but also keeps a list of long names or paths short.
func listedBriefly(all []string) string {
	all = distinct(all)
	shown := min(len(all), namesListed)
	for shown > 1 && len(strings.Join(all[:shown], "")) > lettersListed {
		shown--
	}
	if shown < namesListed && len(all) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(all[:shown], ", "), len(all)-shown)
	}
	return listed(all)
}

func listed(all []string) string {
	all = distinct(all)
	if len(all) > namesListed+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(all[:namesListed], ", "), len(all)-namesListed)
	}
	if last := len(all) - 1; last > 0 {
		return strings.Join(all[:last], ", ") + " and " + all[last]
	}
	return all[0]
}

// entryTokens is what an item adds to the listing of a session that has it.
func entryTokens(item *model.Item) int {
	if !item.Choosable() || item.Status == model.Library {
		return 0
	}
	return model.EntryTokens(item.Name, item.Listing())
}
