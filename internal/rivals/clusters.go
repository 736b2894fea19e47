// Package rivals lists and explains the items whose descriptions compete for the same requests. It also estimates which items
// would respond to a given request.
package rivals

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Rival is an item whose description competes with a given one.
type Rival struct {
	model.Ref
	Level model.Level `json:"level,omitempty"`
	Scope model.Scope `json:"scope,omitempty"`
	Score float64     `json:"score"`
	// Relation and Front are set as in Overlap, where the two do not compete after all.
	Relation model.Relation `json:"relation,omitempty"`
	Front    string         `json:"front,omitempty"`
	// Judged is the verdict on the two, if there is one.
	Judged *model.Judged `json:"judged,omitempty"`
}

// Standing returns the label of the overlap with this rival. See model.Overlap.Standing.
func (r Rival) Standing() string {
	return model.Overlap{Level: r.Level, Relation: r.Relation, Judged: r.Judged}.Standing()
}

// Cluster is a few items that compete for the same requests.
type Cluster struct {
	// Worst is its highest-scoring pair, and Others hold the rest. A judged pair has no others.
	Worst  Pair          `json:"worst"`
	Others []ClusterPair `json:"others,omitempty"`
	// Size counts its items.
	Size int `json:"size"`
	// Repeats counts the further pairs between copies of the same items.
	Repeats int `json:"repeats,omitempty"`
}

// ClusterPair is a further overlap in a cluster.
type ClusterPair struct {
	A     model.Ref `json:"a"`
	B     model.Ref `json:"b"`
	Score float64   `json:"score"`
}

// ClusterList is one page of the clusters. Its counts are numbers of pairs.
type ClusterList struct {
	question.Paging
	Clusters  []Cluster        `json:"clusters"`
	Levels    []question.Count `json:"levels"`
	Scopes    []question.Count `json:"scopes"`
	Repos     []question.Count `json:"repos"`
	Dismissed int              `json:"dismissed"`
	// Pairs counts the pairs in all the clusters, while Total counts the clusters.
	Pairs int `json:"pairs"`
	// Wrappers counts the pairs in which one item only calls the other. They do not compete, so Levels leaves them out.
	Wrappers int `json:"wrappers"`
	// Possible counts those of the conflicts in Levels that have no verdict.
	Possible int `json:"possible"`
	// Cleared counts the pairs that were judged to be no conflict.
	Cleared int `json:"cleared"`
	// Coverage counts only the items that Claude can choose, since no others are compared.
	Coverage index.Coverage `json:"coverage"`
}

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
	counts, wanted := make([]int, len(table.categories)), make([]bool, len(table.categories))
	for i, category := range table.categories {
		wanted[i] = category.inList(filter) && category.inRepo(filter.Repo) &&
			question.Allows(filter.Level, category.level) && question.Allows(filter.Scope, category.scope)
	}
	for i := range table.pairs {
		if pair := &table.pairs[i]; filter.Item == "" || filter.Item == pair.A || filter.Item == pair.B {
			counts[pair.category]++
			if wanted[pair.category] {
				matching = append(matching, pair)
			}
		}
	}
	for i, category := range table.categories {
		repo := category.inRepo(filter.Repo)
		level, scope := question.Allows(filter.Level, category.level), question.Allows(filter.Scope, category.scope)
		add := func(tally question.Tally, test bool, value string) {
			if test && counts[i] > 0 {
				tally[value] += counts[i]
			}
		}
		if repo && scope && category.cleared() {
			list.Cleared += counts[i]
		}
		// Conflicts, near pairs, wrappers and dismissed pairs are four separate lists. A pair judged distinct counts only as cleared.
		switch {
		case !repo || !scope:
		case category.dismissed:
			list.Dismissed += counts[i]
		case category.relation == model.Wrapper:
			list.Wrappers += counts[i]
		case category.verdict != model.RuledDistinct:
			add(levels, true, string(category.level))
			if category.level == model.Conflict && category.verdict == "" {
				list.Possible += counts[i]
			}
		}
		if category.inList(filter) {
			add(scopes, repo && level, string(category.scope))
			add(repos, level && scope, category.repos[0])
			add(repos, level && scope && category.repos[1] != category.repos[0], category.repos[1])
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
