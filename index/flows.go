package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/model"
)

// FlowFilter picks entry points. A field that is not set lets all through.
type FlowFilter struct {
	// Text holds words that must all be in the name, description, chain or calls.
	Text, Repo, Plugin string
	model.Window
}

// ListFlows returns the entry points, the richest first.
func (s *Snapshot) ListFlows(filter FlowFilter) (model.FlowList, error) {
	if _, err := search.Parse(filter.Text, nil); err != nil {
		return model.FlowList{}, invalid("%v", err)
	}
	words := strings.Fields(strings.ToLower(filter.Text))
	repos, plugins := tally{}, tally{}
	var matching []model.EntryPoint
	for _, entry := range s.entryPoints() {
		item := s.items[entry.Item]
		if len(words) > 0 {
			text := strings.ToLower("/" + item.Name + " " + item.Description + " " + entry.Summary)
			for _, edge := range s.graph.Out(item.ID) {
				if edge.Type.Call() {
					text += " " + strings.ToLower(edge.Target)
				}
			}
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
		}
		repo, plugin := allows(filter.Repo, item.Repo), allows(filter.Plugin, item.Plugin)
		repos.addIf(plugin, item.Repo)
		plugins.addIf(repo, item.Plugin)
		if repo && plugin {
			matching = append(matching, entry)
		}
	}
	list := model.FlowList{Flows: []model.FlowSummary{}, Repos: repos.largestFirst(), Plugins: plugins.largestFirst()}
	matching, list.Paging = model.Cut(matching, filter.Window)
	for _, entry := range matching {
		list.Flows = append(list.Flows, model.FlowSummary{Ref: *s.ref(entry.Item), Summary: entry.Summary, Size: entry.Size, Problems: entry.Problems})
	}
	return list, nil
}

// Flow returns the surroundings of an item, without the branches that start at
// the hidden items.
func (s *Snapshot) Flow(id string, options model.FlowOptions, hidden ...string) (model.Flow, error) {
	if _, err := s.item(id); err != nil {
		return model.Flow{}, err
	}
	switch {
	case options.Depth < 0 || options.Depth > model.MaxFlowDepth:
		return model.Flow{}, invalid("depth must be from 1 to the limit of %d", model.MaxFlowDepth)
	case options.Breadth < 0 || options.Breadth > model.MaxFlowBreadth:
		return model.Flow{}, invalid("breadth must be from 1 to the limit of %d", model.MaxFlowBreadth)
	case !slices.Contains([]model.Direction{"", model.Out, model.In, model.Both}, options.Direction):
		return model.Flow{}, invalid("direction must be out, in or both")
	}
	// An item that calls nothing is best shown with its callers.
	if options.Direction == "" && countCalls(s.graph.Out(id)) == 0 {
		options.Direction = model.Both
	}
	return withoutBranches(s.graph.Flow(id, options), hidden), nil
}

// Map returns a repository folded into its plugins, packages and collections.
// open holds the node ids of the groups to unfold.
func (s *Snapshot) Map(repo string, open []string) (model.Flow, error) {
	if s.repos[repo] == nil {
		return model.Flow{}, notFound("no repository is named %q", model.Shorten(repo, 80))
	}
	return s.graph.Map(repo, open), nil
}

// Impact lists an item's direct and indirect callers, the nearest first.
func (s *Snapshot) Impact(id string, window model.Window) (model.Impact, error) {
	impact := model.Impact{Callers: []model.Dependant{}}
	if _, err := s.item(id); err != nil {
		return impact, err
	}
	callers := s.graph.Impact(id)
	for _, caller := range callers {
		if caller.Distance == 1 {
			impact.Direct++
		}
	}
	callers, impact.Paging = model.Cut(callers, window)
	for _, caller := range callers {
		impact.Callers = append(impact.Callers, model.Dependant{Ref: *s.ref(caller.Item), Distance: caller.Distance, Edge: caller.Edge})
	}
	return impact, nil
}
