package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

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
	families      map[string]*model.Family // by member
	abbreviations map[string]string
	graph         *flow.Graph
	analysis      *overlap.Analysis

	// These are worked out on first use, since export and check need neither.
	byName      func() []*model.Item
	entryPoints func() []model.EntryPoint
}

func newSnapshot(repos []*repo, cache *overlap.Cache) *Snapshot {
	s := &Snapshot{
		repos: map[string]*repo{}, contexts: map[string]*model.Context{}, families: map[string]*model.Family{},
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
	s.items = make(map[string]*model.Item, len(s.Items))
	for _, item := range s.Items {
		s.items[item.ID] = item
	}
	for _, context := range s.Contexts {
		s.contexts[context.ID] = context
	}
	s.graph = flow.New(s.Items, s.Edges)
	s.analysis = overlap.Analyze(s.Items, s.Contexts, cache)
	s.Overlaps, s.Families = slices.Clone(s.analysis.Overlaps), s.analysis.Families
	for i, family := range s.Families {
		for _, id := range family.Members {
			s.families[id] = &s.Families[i]
		}
	}
	s.applyDismissals(repos)
	s.byName, s.entryPoints = sync.OnceValue(s.sortByName), sync.OnceValue(s.graph.Entries)
	return s
}

// withStatusOf returns the snapshot with newer readings of the same content.
func (s Snapshot) withStatusOf(repos []*repo) *Snapshot {
	s.Repos, s.repos = nil, map[string]*repo{}
	for _, r := range repos {
		s.Repos, s.repos[r.Name] = append(s.Repos, r.Repo), r
	}
	return &s
}

func (s *Snapshot) sortByName() []*model.Item {
	kinds := model.Kinds()
	return slices.SortedStableFunc(slices.Values(s.Items), func(a, b *model.Item) int {
		if a.Kind != b.Kind {
			return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind)
		}
		return strings.Compare(a.Name, b.Name)
	})
}

// Item returns the item with an id, or nil.
func (s *Snapshot) Item(id string) *model.Item { return s.items[id] }

func (s *Snapshot) ref(id string) *model.Ref {
	if item := s.items[id]; item != nil {
		return new(item.Ref())
	}
	return nil
}

// tally counts values.
type tally map[string]int

// largestFirst lists the counts, the largest first.
func (t tally) largestFirst() []model.Count {
	counts := make([]model.Count, 0, len(t))
	for value, count := range t {
		counts = append(counts, model.Count{Value: value, Count: count})
	}
	slices.SortFunc(counts, func(a, b model.Count) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Value, b.Value)) })
	return counts
}

// inOrder lists the count of each given value, zeros too.
func inOrder[T ~string](t tally, values ...T) []model.Count {
	counts := make([]model.Count, len(values))
	for i, value := range values {
		counts[i] = model.Count{Value: string(value), Count: t[string(value)]}
	}
	return counts
}

// allows reports whether a filter, which may be unset, lets a value through.
func allows[T comparable](filter, value T) bool {
	var unset T
	return filter == unset || filter == value
}
