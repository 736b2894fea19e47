package index

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Snapshot is all that is known at one moment. It is safe for concurrent use,
// and nothing reached through it may be changed.
type Snapshot struct {
	Repos    []model.Repo
	Items    []*model.Item
	Contexts []*model.Context
	Edges    []model.Edge
	// Overlaps and Findings include what .skillatlas.yaml dismisses or silences.
	// Wrappers come after the other overlaps.
	Overlaps []model.Overlap
	Findings []model.Finding
	Families []model.Family
	// Unread holds what may hold extensions and was not looked at. An entry has no path if the audience may not see its name.
	Unread []model.Unread

	repos          map[string]*reading.Repo
	items          map[string]*model.Item
	contexts       map[string]*model.Context
	families       map[string]*model.Family // by member
	abbreviations  map[string]string
	analysis       *overlap.Analysis
	handoffs       overlap.Handoffs
	verdicts       map[verdictKey]matchedVerdict
	judgedFamilies map[string]bool
	named          []verdicts.Entry
	parameters     Parameters
	records        *usage.Records
	// finder is nil for a snapshot from Build.
	finder func() Finder

	// The fields below are computed on first use, since export and check need none of them.
	graph       func() *calls.Graph
	broad       func() map[string]int
	byName      func() []*model.Item
	derived     *sync.Map
	changeDates changeDates
}

// newSnapshot combines the readings of some repositories. named holds the entries of the --verdicts file. The cache may be nil.
func newSnapshot(repos []*reading.Repo, cache *overlap.Cache, named ...verdicts.Entry) *Snapshot {
	s := &Snapshot{
		derived: new(sync.Map), named: named, changeDates: newChangeDates(repos),
		repos: map[string]*reading.Repo{}, contexts: map[string]*model.Context{}, families: map[string]*model.Family{},
		abbreviations: map[string]string{},
	}
	s.parameters = DefaultParameters()
	s.Items = concat(repos, func(r *reading.Repo) []*model.Item { return r.Catalog.Items })
	s.Contexts = concat(repos, func(r *reading.Repo) []*model.Context { return r.Catalog.Contexts })
	s.Edges = concat(repos, func(r *reading.Repo) []model.Edge { return r.Edges })
	s.Findings = concat(repos, func(r *reading.Repo) []model.Finding { return r.Findings })
	s.Unread = concat(repos, func(r *reading.Repo) []model.Unread { return r.Catalog.Unread })
	for _, r := range repos {
		s.repos[r.Name] = r
		s.Repos = append(s.Repos, r.Repo)
		maps.Copy(s.abbreviations, r.Config.Abbreviations)
	}
	s.items = make(map[string]*model.Item, len(s.Items))
	for _, item := range s.Items {
		s.items[item.ID] = item
	}
	for _, context := range s.Contexts {
		s.contexts[context.ID] = context
	}
	s.graph = sync.OnceValue(func() *calls.Graph { return calls.NewGraph(s.Items, s.Edges) })
	s.analysis = overlap.Analyze(s.Items, s.Contexts, cache)
	s.Families = s.analysis.Families
	for i, family := range s.Families {
		for _, id := range family.Members {
			s.families[id] = &s.Families[i]
		}
	}
	s.Overlaps, s.handoffs = overlap.MarkWrappers(s.analysis.Overlaps, s.Edges, s)
	s.applyVerdicts(repos, named)
	s.applyDismissals(repos)
	s.broad = sync.OnceValue(func() map[string]int { return s.analysis.Broad(s.Overlaps) })
	s.byName = sync.OnceValue(s.sortByName)
	return s
}

// With builds a snapshot of other readings, with the same --verdicts entries and search indexes.
func (s *Snapshot) With(repos []*reading.Repo, cache *overlap.Cache) *Snapshot {
	joined := newSnapshot(repos, cache, s.named...)
	joined.finder = s.finder
	return joined
}

// concat joins one list of each reading, in a single allocation.
func concat[T any](repos []*reading.Repo, list func(*reading.Repo) []T) []T {
	lists := make([][]T, len(repos))
	for i, r := range repos {
		lists[i] = list(r)
	}
	return slices.Concat(lists...)
}

// WithStatusOf returns a copy of the snapshot with each repository's status (commit, error, time) taken from newer readings. Their
// content must be unchanged.
func (s Snapshot) WithStatusOf(repos []*reading.Repo) *Snapshot {
	s.Repos, s.repos, s.changeDates = nil, map[string]*reading.Repo{}, newChangeDates(repos)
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
