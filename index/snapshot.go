package index

import (
	"maps"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/flow"
	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/model"
)

// Snapshot is all that is known at one moment. It is safe for concurrent use,
// and nothing reached through it may be changed.
type Snapshot struct {
	Repos    []model.Repo
	Items    []*model.Item
	Contexts []*model.Context
	Edges    []model.Edge
	// Overlaps and Findings include what .skillatlas.yaml dismisses or silences.
	Overlaps []model.Overlap
	Findings []model.Finding
	Families []model.Family

	repos         map[string]*repo
	items         map[string]*model.Item
	contexts      map[string]*model.Context
	abbreviations map[string]string
	graph         *flow.Graph
	analysis      *overlap.Analysis
}

func newSnapshot(repos []*repo, cache *overlap.Cache) *Snapshot {
	s := &Snapshot{
		repos: map[string]*repo{}, items: map[string]*model.Item{}, contexts: map[string]*model.Context{},
		abbreviations: map[string]string{},
	}
	for _, r := range repos {
		s.repos[r.Name] = r
		s.Repos = append(s.Repos, r.Repo)
		s.Items = append(s.Items, r.catalog.Items...)
		s.Contexts = append(s.Contexts, r.catalog.Contexts...)
		s.Edges = append(s.Edges, r.edges...)
		s.Findings = append(s.Findings, r.findings...)
		maps.Copy(s.abbreviations, r.config.Abbreviations)
	}
	for _, item := range s.Items {
		s.items[item.ID] = item
	}
	for _, context := range s.Contexts {
		s.contexts[context.ID] = context
	}
	s.graph = flow.New(s.Items, s.Edges)
	s.analysis = overlap.Analyze(s.Items, s.Contexts, cache)
	s.Overlaps, s.Families = slices.Clone(s.analysis.Overlaps), s.analysis.Families
	return s
}

// Item returns the item with an id, or nil.
func (s *Snapshot) Item(id string) *model.Item { return s.items[id] }

// Context returns the context with an id, or nil.
func (s *Snapshot) Context(id string) *model.Context { return s.contexts[id] }
