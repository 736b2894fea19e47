// Package rivals lists and explains competing descriptions, and estimates who answers a request.
package rivals

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// maxClusterSize keeps a cluster small enough to settle in one sitting.
const maxClusterSize = 6

// Filter picks overlaps. A field that is not set lets all through.
type Filter struct {
	Level model.Level
	Scope model.Scope
	// Repo and Item match either side.
	Repo, Item string
	// Dismissed picks the dismissed pairs in place of the others.
	Dismissed bool
	model.Window
}

// List returns clusters of rivals, the worst first. Each count ignores
// the filter of its own kind.
func List(s *snapshot.Snapshot, filter Filter) model.ClusterList {
	var (
		list                  = model.ClusterList{Clusters: []model.Cluster{}}
		matching              []model.Overlap
		levels, scopes, repos = ask.Tally{}, ask.Tally{}, ask.Tally{}
	)
	for _, o := range s.Overlaps {
		if !ask.Allows(filter.Item, o.A) && !ask.Allows(filter.Item, o.B) {
			continue
		}
		first, second := s.Item(o.A).Repo, s.Item(o.B).Repo
		repo := ask.Allows(filter.Repo, first) || ask.Allows(filter.Repo, second)
		level, scope := ask.Allows(filter.Level, o.Level), ask.Allows(filter.Scope, o.Scope)
		// Conflicts, near pairs and dismissed pairs are three separate lists.
		if o.Dismissed != "" && repo && scope {
			list.Dismissed++
		}
		levels.AddIf(repo && scope && o.Dismissed == "", string(o.Level))
		if (o.Dismissed != "") != filter.Dismissed {
			continue
		}
		scopes.AddIf(repo && level, string(o.Scope))
		repos.AddIf(level && scope, first)
		repos.AddIf(level && scope && second != first, second)
		if repo && level && scope {
			matching = append(matching, o)
		}
	}
	// What is not installed anywhere misroutes nothing today, so it goes last within its level and scope.
	slices.SortStableFunc(matching, func(a, b model.Overlap) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), slices.Index(scopeOrder, a.Scope)-slices.Index(scopeOrder, b.Scope), uninstalled(s, a)-uninstalled(s, b))
	})
	var groups []*cluster
	groups, list.Paging = model.Cut(clusters(s, matching), filter.Window)
	for _, group := range groups {
		list.Clusters = append(list.Clusters, describeCluster(s, group))
	}
	list.Levels, list.Repos = ask.InOrder(levels, model.Conflict, model.Near), repos.LargestFirst()
	list.Scopes = ask.InOrder(scopes, scopeOrder...)
	return list
}

var scopeOrder = []model.Scope{model.SameContext, model.SameRepo, model.Across}

func uninstalled(s *snapshot.Snapshot, o model.Overlap) int {
	if s.Item(o.A).Status == model.Library || s.Item(o.B).Status == model.Library {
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
func clusters(s *snapshot.Snapshot, pairs []model.Overlap) []*cluster {
	type key struct {
		a, b  string
		level model.Level
		scope model.Scope
	}
	var all []*cluster
	home := map[key]*cluster{}
	for _, pair := range pairs {
		a, b := s.FamilyOrSelf(pair.A), s.FamilyOrSelf(pair.B)
		keyOf := func(a, b string) key { return key{a, b, pair.Level, pair.Scope} }
		rivalry := keyOf(min(a, b), max(a, b))
		if group := home[rivalry]; group != nil {
			group.repeats++
			continue
		}
		var group *cluster
		for _, candidate := range []*cluster{home[keyOf(a, "")], home[keyOf(b, "")]} {
			if group == nil && candidate != nil && len(ask.AppendNew(ask.AppendNew(slices.Clip(candidate.members), a), b)) <= maxClusterSize {
				group = candidate
			}
		}
		if group == nil {
			group = &cluster{}
			all = append(all, group)
		}
		group.pairs, group.members = append(group.pairs, pair), ask.AppendNew(ask.AppendNew(group.members, a), b)
		home[keyOf(a, "")], home[keyOf(b, "")], home[rivalry] = group, group, group
	}
	return all
}

func describeCluster(s *snapshot.Snapshot, group *cluster) model.Cluster {
	worst := group.pairs[0]
	described := model.Cluster{Worst: explain(s, worst, s.Item(worst.A), s.Item(worst.B)), Size: len(group.members), Repeats: group.repeats}
	for _, pair := range group.pairs[1:] {
		described.Others = append(described.Others, model.ClusterPair{A: *s.Ref(pair.A), B: *s.Ref(pair.B), Score: pair.Score})
	}
	return described
}

func Of(s *snapshot.Snapshot, id string) []model.Rival {
	rivals := []model.Rival{}
	for _, o := range s.Overlaps {
		if other := o.A; o.Dismissed == "" && (o.A == id || o.B == id) {
			if other == id {
				other = o.B
			}
			rivals = append(rivals, model.Rival{Ref: *s.Ref(other), Level: o.Level, Scope: o.Scope, Score: o.Score})
		}
	}
	return rivals
}
