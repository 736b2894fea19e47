package index

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxClusterSize keeps a cluster small enough to settle in one sitting.
const maxClusterSize = 6

// OverlapFilter picks overlaps. A field that is not set lets all through.
type OverlapFilter struct {
	Level model.Level
	Scope model.Scope
	// Repo and Item match either side.
	Repo, Item string
	// Dismissed picks the dismissed pairs in place of the others.
	Dismissed bool
	model.Window
}

// ListOverlaps returns clusters of rivals, the worst first. Each count ignores
// the filter of its own kind.
func (s *Snapshot) ListOverlaps(filter OverlapFilter) model.ClusterList {
	var (
		list                  = model.ClusterList{Clusters: []model.Cluster{}}
		matching              []model.Overlap
		levels, scopes, repos = tally{}, tally{}, tally{}
	)
	for _, o := range s.Overlaps {
		if !allows(filter.Item, o.A) && !allows(filter.Item, o.B) {
			continue
		}
		first, second := s.items[o.A].Repo, s.items[o.B].Repo
		repo := allows(filter.Repo, first) || allows(filter.Repo, second)
		level, scope := allows(filter.Level, o.Level), allows(filter.Scope, o.Scope)
		// Conflicts, near pairs and dismissed pairs are three separate lists.
		if o.Dismissed != "" && repo && scope {
			list.Dismissed++
		}
		levels.addIf(repo && scope && o.Dismissed == "", string(o.Level))
		if (o.Dismissed != "") != filter.Dismissed {
			continue
		}
		scopes.addIf(repo && level, string(o.Scope))
		repos.addIf(level && scope, first)
		repos.addIf(level && scope && second != first, second)
		if repo && level && scope {
			matching = append(matching, o)
		}
	}
	// What is not installed anywhere misroutes nothing today, so it goes last within its level and scope.
	slices.SortStableFunc(matching, func(a, b model.Overlap) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), slices.Index(scopeOrder, a.Scope)-slices.Index(scopeOrder, b.Scope), s.uninstalled(a)-s.uninstalled(b))
	})
	var groups []*cluster
	groups, list.Paging = model.Cut(s.clusters(matching), filter.Window)
	for _, group := range groups {
		list.Clusters = append(list.Clusters, s.describeCluster(group))
	}
	list.Levels, list.Repos = inOrder(levels, model.Conflict, model.Near), repos.largestFirst()
	list.Scopes = inOrder(scopes, scopeOrder...)
	return list
}

var scopeOrder = []model.Scope{model.SameContext, model.SameRepo, model.Across}

func (s *Snapshot) uninstalled(o model.Overlap) int {
	if s.items[o.A].Status == model.Library || s.items[o.B].Status == model.Library {
		return 1
	}
	return 0
}

type cluster struct {
	pairs   []model.Overlap
	members []string
	repeats int
}

// clusters groups pairs, given worst first. A pair joins the cluster of either
// item while that has room, so a chain of neighbours never becomes one lump.
// The same rivalry between other copies of the two is only counted.
func (s *Snapshot) clusters(pairs []model.Overlap) []*cluster {
	type key struct {
		a, b  string
		level model.Level
		scope model.Scope
	}
	var all []*cluster
	home := map[key]*cluster{}
	for _, pair := range pairs {
		a, b := s.familyOrSelf(pair.A), s.familyOrSelf(pair.B)
		keyOf := func(a, b string) key { return key{a, b, pair.Level, pair.Scope} }
		rivalry := keyOf(min(a, b), max(a, b))
		if group := home[rivalry]; group != nil {
			group.repeats++
			continue
		}
		var group *cluster
		for _, candidate := range []*cluster{home[keyOf(a, "")], home[keyOf(b, "")]} {
			if group == nil && candidate != nil && len(appendNew(appendNew(slices.Clip(candidate.members), a), b)) <= maxClusterSize {
				group = candidate
			}
		}
		if group == nil {
			group = &cluster{}
			all = append(all, group)
		}
		group.pairs, group.members = append(group.pairs, pair), appendNew(appendNew(group.members, a), b)
		home[keyOf(a, "")], home[keyOf(b, "")], home[rivalry] = group, group, group
	}
	return all
}

// familyOrSelf gives all copies of an item one id.
func (s *Snapshot) familyOrSelf(id string) string {
	if family := s.families[id]; family != nil {
		return family.ID
	}
	return id
}

func (s *Snapshot) describeCluster(group *cluster) model.Cluster {
	worst := group.pairs[0]
	described := model.Cluster{Worst: s.explain(worst, s.items[worst.A], s.items[worst.B]), Size: len(group.members), Repeats: group.repeats}
	for _, pair := range group.pairs[1:] {
		described.Others = append(described.Others, model.ClusterPair{A: *s.ref(pair.A), B: *s.ref(pair.B), Score: pair.Score})
	}
	return described
}

func (s *Snapshot) rivals(id string) []model.Rival {
	rivals := []model.Rival{}
	for _, o := range s.Overlaps {
		if other := o.A; o.Dismissed == "" && (o.A == id || o.B == id) {
			if other == id {
				other = o.B
			}
			rivals = append(rivals, model.Rival{Ref: *s.ref(other), Level: o.Level, Scope: o.Scope, Score: o.Score})
		}
	}
	return rivals
}
