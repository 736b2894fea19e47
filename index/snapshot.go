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
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Snapshot is everything known about the indexed repositories at one moment. It is safe for concurrent use, and callers
// must not modify anything in it.
type Snapshot struct {
	Repos    []model.Repo
	Items    []*model.Item
	Contexts []*model.Context
	Edges    []model.Edge
	// Overlaps and Findings also include the entries that .skillatlas.yaml hides. In Overlaps, pairs in which one item
	// merely calls the other come last.
	Overlaps []model.Overlap
	Findings []model.Finding
	Families []model.Family
	// Unread lists the files and folders that may hold extensions but were skipped. An entry has no path if the viewer may
	// not see the file's name.
	Unread []model.Unread
	// Tests holds the trigger tests that can be run, in the order of their files. UnreadTests lists what looks like tests and was left out.
	Tests       []triggers.Test
	UnreadTests []model.Unread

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
	// finder returns the search indexes. It is nil for a snapshot made by Build, which has no search indexes.
	finder func() Finder

	// The fields below are computed on first use, since export and check need none of them.
	graph       func() *calls.Graph
	broad       func() map[string]int
	byName      func() []*model.Item
	derived     *sync.Map
	changeDates changeDates
}

// newSnapshot combines the parsed content of several repositories into one snapshot. named holds the entries of the
// --verdicts file. The cache may be nil.
func newSnapshot(repos []*reading.Repo, cache *overlap.Cache, named ...verdicts.Entry) *Snapshot {
	s := &Snapshot{
		derived: new(sync.Map), named: named, changeDates: newChangeDates(repos),
		repos: map[string]*reading.Repo{}, contexts: map[string]*model.Context{}, families: map[string]*model.Family{},
		abbreviations: map[string]string{},
	}
	s.parameters = DefaultParameters()
	s.Items = concatRepoLists(repos, func(r *reading.Repo) []*model.Item { return r.Catalog.Items })
	s.Contexts = concatRepoLists(repos, func(r *reading.Repo) []*model.Context { return r.Catalog.Contexts })
	s.Edges = concatRepoLists(repos, func(r *reading.Repo) []model.Edge { return r.Edges })
	s.Findings = concatRepoLists(repos, func(r *reading.Repo) []model.Finding { return r.Findings })
	s.Unread = concatRepoLists(repos, func(r *reading.Repo) []model.Unread { return r.Catalog.Unread })
	s.Tests = concatRepoLists(repos, func(r *reading.Repo) []triggers.Test { return r.Triggers.Tests })
	s.UnreadTests = concatRepoLists(repos, func(r *reading.Repo) []model.Unread { return r.Triggers.Unread })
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

// With builds a new snapshot from the given repositories, keeping this snapshot's --verdicts entries and search indexes.
func (s *Snapshot) With(repos []*reading.Repo, cache *overlap.Cache) *Snapshot {
	joined := newSnapshot(repos, cache, s.named...)
	joined.finder = s.finder
	return joined
}

// Join connects other readings as this snapshot's were connected, with the same --verdicts entries and without a home folder.
func (s *Snapshot) Join(repos []*reading.Repo) []*reading.Repo {
	return (&reading.Joiner{Verdicts: s.named}).Join(repos, nil)
}

// concatRepoLists takes one list from each repository and joins the lists, in a single allocation.
func concatRepoLists[T any](repos []*reading.Repo, list func(*reading.Repo) []T) []T {
	lists := make([][]T, len(repos))
	for i, r := range repos {
		lists[i] = list(r)
	}
	return slices.Concat(lists...)
}

// WithStatusOf returns a copy of the snapshot with each repository's status (commit, error, time) taken from a newer
// read of that repository. The content of the repositories must be unchanged.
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
