package flow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
)

// Summary describes an item at which a chain of calls starts, for display in a list.
type Summary struct {
	model.Ref
	Summary  string `json:"summary"`
	Size     int    `json:"size"`
	Problems int    `json:"problems"`
}

// EntryList is one page of the entry points.
type EntryList struct {
	question.Paging
	Flows   []Summary        `json:"flows"`
	Repos   []question.Count `json:"repos"`
	Plugins []question.Count `json:"plugins"`
}

// Impact lists what a rename or removal of an item would break.
type Impact struct {
	question.Paging
	// Direct is the number of callers that refer to the item directly, and not through another item.
	Direct  int         `json:"direct"`
	Callers []Dependant `json:"callers"`
}

// Dependant is an item that depends on another item, with the source line that creates the dependency.
type Dependant struct {
	model.Ref
	// Distance is 1 for a direct caller.
	Distance int        `json:"distance"`
	Edge     model.Edge `json:"edge"`
}

// Answer returns the entry points, starting with those that orchestrate most work.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (EntryList, error) {
	if err := cmp.Or(s.CheckRepo(q.Repo), s.CheckPlugin(q.Plugin)); err != nil {
		return EntryList{}, err
	}
	if _, err := search.Parse(q.Text, nil); err != nil {
		return EntryList{}, question.Invalid("%v", err)
	}
	words := strings.Fields(strings.ToLower(q.Text))
	repos, plugins := question.Tally{}, question.Tally{}
	var matching []EntryPoint
	for _, entry := range GraphOf(s).Entries() {
		item := s.Item(entry.Item)
		if len(words) > 0 {
			text := strings.ToLower("/" + item.Name + " " + item.Description + " " + entry.Summary)
			for _, edge := range GraphOf(s).Out(item.ID) {
				if edge.Type.Call() {
					text += " " + strings.ToLower(edge.Target)
				}
			}
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
		}
		repo, plugin := question.Allows(q.Repo, item.Repo), question.Allows(q.Plugin, item.Plugin)
		repos.AddIf(plugin, item.Repo)
		plugins.AddIf(repo, item.Plugin)
		if repo && plugin {
			matching = append(matching, entry)
		}
	}
	list := EntryList{Flows: []Summary{}, Repos: repos.LargestFirst(), Plugins: plugins.LargestFirst()}
	matching, list.Paging = question.Cut(matching, q.Page)
	for _, entry := range matching {
		list.Flows = append(list.Flows, summarizeEntryPoint(s, entry))
	}
	return list, nil
}

// Around returns the graph of an item's callers and callees, without the branches that start at the items listed as hidden.
func Around(s *index.Snapshot, id string, options Options, hidden ...string) (Flow, error) {
	if _, err := s.ItemByID(id); err != nil {
		return Flow{}, err
	}
	switch {
	case options.Depth < 0 || options.Depth > MaxDepth:
		return Flow{}, question.Invalid("depth must be from 1 to the limit of %d", MaxDepth)
	case options.Breadth < 0 || options.Breadth > MaxBreadth:
		return Flow{}, question.Invalid("breadth must be from 1 to the limit of %d", MaxBreadth)
	case !slices.Contains([]Direction{"", Out, In, Both}, options.Direction):
		return Flow{}, question.Invalid("direction must be out, in or both")
	}
	// An item that calls nothing is best shown with its callers.
	if options.Direction == "" && question.CountCalls(GraphOf(s).Out(id)) == 0 {
		options.Direction = Both
	}
	return removeHiddenBranches(GraphOf(s).Flow(id, options), hidden), nil
}

// CallersOf lists an item's direct and indirect callers, the nearest first.
func CallersOf(s *index.Snapshot, id string, page question.Page) (Impact, error) {
	impact := Impact{Callers: []Dependant{}}
	if _, err := s.ItemByID(id); err != nil {
		return impact, err
	}
	callers := GraphOf(s).Impact(id)
	for _, caller := range callers {
		if caller.Distance == 1 {
			impact.Direct++
		}
	}
	callers, impact.Paging = question.Cut(callers, page)
	for _, caller := range callers {
		impact.Callers = append(impact.Callers, Dependant{Ref: *s.Ref(caller.Item), Distance: caller.Distance, Edge: caller.Edge})
	}
	return impact, nil
}

// Route returns the shortest chain of calls between two items, in either direction. The chain is empty if neither item leads to the other.
func Route(s *index.Snapshot, a, b string) ([]Dependant, error) {
	for _, id := range []string{a, b} {
		if _, err := s.ItemByID(id); err != nil {
			return nil, err
		}
	}
	edges := GraphOf(s).Route(a, b)
	if len(edges) == 0 {
		edges = GraphOf(s).Route(b, a)
	}
	route := make([]Dependant, len(edges))
	for i, edge := range edges {
		route[i] = Dependant{Ref: *s.Ref(edge.From), Distance: len(edges) - i, Edge: edge}
	}
	return route, nil
}
