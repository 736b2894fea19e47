package index

import (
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
		if o.Dismissed != "" && repo {
			list.Dismissed++
		}
		if (o.Dismissed != "") != filter.Dismissed {
			continue
		}
		levels.addIf(repo && scope, string(o.Level))
		scopes.addIf(repo && level, string(o.Scope))
		repos.addIf(level && scope, first)
		repos.addIf(level && scope && second != first, second)
		if repo && level && scope {
			matching = append(matching, o)
		}
	}
	var groups []*cluster
	groups, list.Paging = model.Cut(clusters(matching), filter.Window)
	for _, group := range groups {
		list.Clusters = append(list.Clusters, s.describeCluster(group))
	}
	list.Levels, list.Repos = inOrder(levels, model.Conflict, model.Near), repos.largestFirst()
	list.Scopes = inOrder(scopes, model.SameContext, model.SameRepo, model.Across)
	return list
}

type cluster struct {
	pairs   []model.Overlap
	members []string
}

// clusters groups pairs, given worst first. A pair joins the cluster of either
// item while that has room, so a chain of neighbours never becomes one lump.
func clusters(pairs []model.Overlap) []*cluster {
	type key struct {
		id    string
		level model.Level
		scope model.Scope
	}
	var all []*cluster
	home := map[key]*cluster{}
	for _, pair := range pairs {
		a, b := key{pair.A, pair.Level, pair.Scope}, key{pair.B, pair.Level, pair.Scope}
		var group *cluster
		for _, candidate := range []*cluster{home[a], home[b]} {
			if group == nil && candidate != nil && len(appendNew(appendNew(slices.Clip(candidate.members), pair.A), pair.B)) <= maxClusterSize {
				group = candidate
			}
		}
		if group == nil {
			group = &cluster{}
			all = append(all, group)
		}
		group.pairs, group.members = append(group.pairs, pair), appendNew(appendNew(group.members, pair.A), pair.B)
		home[a], home[b] = group, group
	}
	return all
}

func (s *Snapshot) describeCluster(group *cluster) model.Cluster {
	worst := group.pairs[0]
	described := model.Cluster{Worst: s.explain(worst, s.items[worst.A], s.items[worst.B]), Size: len(group.members)}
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
