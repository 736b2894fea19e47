// Package flows tells who calls whom.
package flows

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/flow"
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// Filter picks entry points. A field that is not set lets all through.
type Filter struct {
	// Text holds words that must all be in the name, description, chain or calls.
	Text, Repo, Plugin string
	model.Window
}

// List returns the entry points, the richest first.
func List(s *snapshot.Snapshot, filter Filter) (model.FlowList, error) {
	if _, err := search.Parse(filter.Text, nil); err != nil {
		return model.FlowList{}, ask.Invalid("%v", err)
	}
	words := strings.Fields(strings.ToLower(filter.Text))
	repos, plugins := ask.Tally{}, ask.Tally{}
	var matching []model.EntryPoint
	for _, entry := range s.EntryPoints() {
		item := s.Item(entry.Item)
		if len(words) > 0 {
			text := strings.ToLower("/" + item.Name + " " + item.Description + " " + entry.Summary)
			for _, edge := range s.Graph().Out(item.ID) {
				if edge.Type.Call() {
					text += " " + strings.ToLower(edge.Target)
				}
			}
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
		}
		repo, plugin := ask.Allows(filter.Repo, item.Repo), ask.Allows(filter.Plugin, item.Plugin)
		repos.AddIf(plugin, item.Repo)
		plugins.AddIf(repo, item.Plugin)
		if repo && plugin {
			matching = append(matching, entry)
		}
	}
	list := model.FlowList{Flows: []model.FlowSummary{}, Repos: repos.LargestFirst(), Plugins: plugins.LargestFirst()}
	matching, list.Paging = model.Cut(matching, filter.Window)
	for _, entry := range matching {
		list.Flows = append(list.Flows, summaryOf(s, entry))
	}
	return list, nil
}

// Around returns the surroundings of an item, without the branches that start at
// the hidden items.
func Around(s *snapshot.Snapshot, id string, options model.FlowOptions, hidden ...string) (model.Flow, error) {
	if _, err := ask.Item(s, id); err != nil {
		return model.Flow{}, err
	}
	switch {
	case options.Depth < 0 || options.Depth > model.MaxFlowDepth:
		return model.Flow{}, ask.Invalid("depth must be from 1 to the limit of %d", model.MaxFlowDepth)
	case options.Breadth < 0 || options.Breadth > model.MaxFlowBreadth:
		return model.Flow{}, ask.Invalid("breadth must be from 1 to the limit of %d", model.MaxFlowBreadth)
	case !slices.Contains([]model.Direction{"", model.Out, model.In, model.Both}, options.Direction):
		return model.Flow{}, ask.Invalid("direction must be out, in or both")
	}
	// An item that calls nothing is best shown with its callers.
	if options.Direction == "" && ask.CountCalls(s.Graph().Out(id)) == 0 {
		options.Direction = model.Both
	}
	return flow.WithoutBranches(s.Graph().Flow(id, options), hidden), nil
}

// Map returns a repository folded into its plugins, packages and collections.
// open holds the node ids of the groups to unfold.
func Map(s *snapshot.Snapshot, repo string, open []string) (model.Flow, error) {
	if s.Repo(repo) == nil {
		return model.Flow{}, ask.NotFound("no repository is named %q", model.Shorten(repo, 80))
	}
	return s.Graph().Map(repo, open), nil
}

// Impact lists an item's direct and indirect callers, the nearest first.
func Impact(s *snapshot.Snapshot, id string, window model.Window) (model.Impact, error) {
	impact := model.Impact{Callers: []model.Dependant{}}
	if _, err := ask.Item(s, id); err != nil {
		return impact, err
	}
	callers := s.Graph().Impact(id)
	for _, caller := range callers {
		if caller.Distance == 1 {
			impact.Direct++
		}
	}
	callers, impact.Paging = model.Cut(callers, window)
	for _, caller := range callers {
		impact.Callers = append(impact.Callers, model.Dependant{Ref: *s.Ref(caller.Item), Distance: caller.Distance, Edge: caller.Edge})
	}
	return impact, nil
}

// Route returns the shortest chain of calls between two items, whichever of
// them starts it. It is empty where neither leads to the other.
func Route(s *snapshot.Snapshot, a, b string) ([]model.Dependant, error) {
	for _, id := range []string{a, b} {
		if _, err := ask.Item(s, id); err != nil {
			return nil, err
		}
	}
	edges := s.Graph().Route(a, b)
	if len(edges) == 0 {
		edges = s.Graph().Route(b, a)
	}
	route := make([]model.Dependant, len(edges))
	for i, edge := range edges {
		route[i] = model.Dependant{Ref: *s.Ref(edge.From), Distance: len(edges) - i, Edge: edge}
	}
	return route, nil
}
