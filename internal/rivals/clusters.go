// Package rivals lists and explains the items whose descriptions compete for the same requests. It also estimates which items
// would respond to a given request.
package rivals

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// maxClusterSize keeps a cluster small enough to resolve in one go.
const maxClusterSize = 6

// List returns clusters of rivals, the worst first. Each count ignores
// the filter of its own kind.
func List(s *index.Snapshot, filter Query) ClusterList {
	var (
		list                  = ClusterList{Clusters: []Cluster{}}
		matching              []*listedPair
		levels, scopes, repos = question.Tally{}, question.Tally{}, question.Tally{}
	)
	table := pairsOf(s)
	// There are many pairs but few categories, so the filter is applied to each category once.
	counts, wanted := make([]int, len(table.sorts)), make([]bool, len(table.sorts))
	for i, sort := range table.sorts {
		wanted[i] = sort.inList(filter) && sort.inRepo(filter.Repo) &&
			question.Allows(filter.Level, sort.level) && question.Allows(filter.Scope, sort.scope)
	}
	for i := range table.pairs {
		if pair := &table.pairs[i]; filter.Item == "" || filter.Item == pair.A || filter.Item == pair.B {
			counts[pair.sort]++
			if wanted[pair.sort] {
				matching = append(matching, pair)
			}
		}
	}
	for i, sort := range table.sorts {
		repo, level, scope := sort.inRepo(filter.Repo), question.Allows(filter.Level, sort.level), question.Allows(filter.Scope, sort.scope)
		add := func(tally question.Tally, test bool, value string) {
			if test && counts[i] > 0 {
				tally[value] += counts[i]
			}
		}
		if repo && scope && sort.cleared() {
			list.Cleared += counts[i]
		}
		// Conflicts, near pairs, wrappers and dismissed pairs are four separate lists. A pair judged distinct counts only as cleared.
		switch {
		case !repo || !scope:
		case sort.dismissed:
			list.Dismissed += counts[i]
		case sort.relation == model.Wrapper:
			list.Wrappers += counts[i]
		case sort.verdict != model.RuledDistinct:
			add(levels, true, string(sort.level))
			if sort.level == model.Conflict && sort.verdict == "" {
				list.Possible += counts[i]
			}
		}
		if sort.inList(filter) {
			add(scopes, repo && level, string(sort.scope))
			add(repos, level && scope, sort.repos[0])
			add(repos, level && scope && sort.repos[1] != sort.repos[0], sort.repos[1])
		}
	}
	list.Pairs = len(matching)
	var groups []*cluster
	groups, list.Paging = question.Cut(clusters(matching, table.families), filter.Page)
	for _, group := range groups {
		list.Clusters = append(list.Clusters, describeCluster(s, group))
	}
	list.Levels, list.Repos = question.InOrder(levels, model.Conflict, model.Near), repos.LargestFirst()
	list.Scopes = question.InOrder(scopes, scopeOrder...)
	return list
}

type cluster struct {
	pairs   []*listedPair
	members []int32
	repeats int
}

// missing lists the families of a pair that are not members yet.
func (c *cluster) missing(pair *listedPair) []int32 {
	families := pair.families
	return slices.DeleteFunc(families[:], func(family int32) bool { return slices.Contains(c.members, family) })
}

// clusters groups pairs, which must be sorted by level and scope. A pair joins the cluster of either item while that has room,
// so a long chain of similar items is split up. The same pair between other copies of the two items is only counted. A wrapper
// or a judged pair forms a cluster by itself, since its advice or verdict applies to no other pair.
func clusters(pairs []*listedPair, families int) (all []*cluster) {
	type rivalryKey struct {
		first, second int32
		verdict       model.Ruling
	}
	ofFamily, ofRivalry := make([]*cluster, families), map[rivalryKey]*cluster{}
	for i, pair := range pairs {
		if i > 0 && (pair.Level != pairs[i-1].Level || pair.Scope != pairs[i-1].Scope) {
			clear(ofFamily)
			clear(ofRivalry)
		}
		if pair.Relation == model.Wrapper {
			all = append(all, &cluster{pairs: []*listedPair{pair}, members: pair.families[:]})
			continue
		}
		a, b := pair.families[0], pair.families[1]
		rivalry := rivalryKey{min(a, b), max(a, b), verdictOf(pair.Overlap)}
		if group := ofRivalry[rivalry]; group != nil {
			group.repeats++
			continue
		}
		if pair.Judged != nil {
			ofRivalry[rivalry] = &cluster{pairs: []*listedPair{pair}, members: pair.families[:]}
			all = append(all, ofRivalry[rivalry])
			continue
		}
		var group *cluster
		for _, candidate := range []*cluster{ofFamily[a], ofFamily[b]} {
			if group == nil && candidate != nil && len(candidate.members)+len(candidate.missing(pair)) <= maxClusterSize {
				group = candidate
			}
		}
		if group == nil {
			group = &cluster{}
			all = append(all, group)
		}
		group.pairs, group.members = append(group.pairs, pair), append(group.members, group.missing(pair)...)
		ofFamily[a], ofFamily[b] = group, group
		if pair.hasCopies {
			ofRivalry[rivalry] = group
		}
	}
	return all
}

func describeCluster(s *index.Snapshot, group *cluster) Cluster {
	worst := *group.pairs[0].Overlap
	described := Cluster{Worst: explain(s, worst, s.Item(worst.A), s.Item(worst.B)), Size: len(group.members), Repeats: group.repeats}
	for _, pair := range group.pairs[1:] {
		described.Others = append(described.Others, ClusterPair{A: *s.Ref(pair.A), B: *s.Ref(pair.B), Score: pair.Score})
	}
	return described
}

// Of lists the items that overlap with one: its rivals, the worst first, then its wrappers.
// What was judged distinct is neither.
func Of(s *index.Snapshot, id string) []Rival {
	rivals := []Rival{}
	for _, o := range s.Overlaps {
		if other := o.A; o.Dismissed == "" && (o.A == id || o.B == id) && verdictOf(&o) != model.RuledDistinct {
			if other == id {
				other = o.B
			}
			rivals = append(rivals, Rival{
				Ref: *s.Ref(other), Level: o.Level, Scope: o.Scope, Score: o.Score, Relation: o.Relation, Front: o.Front, Judged: o.Judged,
			})
		}
	}
	return rivals
}
