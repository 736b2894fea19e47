// Package rivals lists and explains the items whose descriptions compete for the same requests. It also estimates which items
// would respond to a given request.
package rivals

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Rival is an item whose description competes with another item's description for the same user requests.
type Rival struct {
	model.Ref
	Level model.Level `json:"level,omitempty"`
	Scope model.Scope `json:"scope,omitempty"`
	Score float64     `json:"score"`
	// Relation and Front have the same meaning as in model.Overlap. They are set if the two items overlap on purpose.
	Relation model.Relation `json:"relation,omitempty"`
	Front    string         `json:"front,omitempty"`
	// Judged is a language model's verdict on whether the two items conflict. It is nil if the pair has not been judged.
	Judged *model.Judged `json:"judged,omitempty"`
	// Misrouted is true if a routed request went astray between the two.
	Misrouted bool `json:"misrouted,omitempty"`
}

// Standing returns the label of the overlap with this rival. See model.Overlap.Standing.
func (r Rival) Standing() string {
	if r.Misrouted {
		return string(model.Conflict)
	}
	return model.Overlap{Level: r.Level, Relation: r.Relation, Judged: r.Judged}.Standing()
}

// Cluster is a few items that compete for the same requests.
type Cluster struct {
	// Worst is the pair of items in the cluster with the highest overlap score, and Others holds the remaining pairs. A pair with a verdict
	// is always alone in its cluster.
	Worst  Pair          `json:"worst"`
	Others []ClusterPair `json:"others,omitempty"`
	// Size is the number of items in the cluster.
	Size int `json:"size"`
	// Repeats counts the pairs that are not listed because they only repeat a listed pair with copies of the same items.
	Repeats int `json:"repeats,omitempty"`
}

// ClusterPair is a pair of overlapping items in a cluster, other than the cluster's highest-scoring pair.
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
	// Possible is the number of conflicts counted in Levels that no language model has judged yet.
	Possible int `json:"possible"`
	// Cleared counts the pairs that were judged to be no conflict.
	Cleared int `json:"cleared"`
	// VerdictFaults lists the mistakes in files of verdicts, for which a judged pair may be listed as only possible.
	VerdictFaults []model.Finding `json:"verdictFaults,omitempty"`
	// Coverage counts only the items that Claude can choose, since no others are compared.
	Coverage index.Coverage `json:"coverage"`
}

// maxClusterSize keeps a cluster small enough to resolve in one go.
const maxClusterSize = 6

// List returns groups of items with competing descriptions, the worst group first. The counts for each filter are computed as if that one
// filter were not set.
func List(s *index.Snapshot, filter Query) ClusterList {
	var (
		list                  = ClusterList{Clusters: []Cluster{}}
		matching              []*overlapTableRow
		levels, scopes, repos = question.Tally{}, question.Tally{}, question.Tally{}
	)
	table := cachedOverlapTable(s)
	// There are many pairs but few categories, so the filter is applied to each category once.
	counts, wanted := make([]int, len(table.categories)), make([]bool, len(table.categories))
	for i, category := range table.categories {
		wanted[i] = category.belongsToQueriedList(filter) && category.involvesRepo(filter.Repo) &&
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
		repo := category.involvesRepo(filter.Repo)
		level, scope := question.Allows(filter.Level, category.level), question.Allows(filter.Scope, category.scope)
		add := func(tally question.Tally, test bool, value string) {
			if test && counts[i] > 0 {
				tally[value] += counts[i]
			}
		}
		if repo && scope && category.isJudgedNoConflict() {
			list.Cleared += counts[i]
		}
		// Conflicts, weaker overlaps, wrappers and dismissed pairs are counted separately. A pair that a language model judged to be
		// distinct is counted only in Cleared.
		switch {
		case !repo || !scope:
		case category.dismissed:
			list.Dismissed += counts[i]
		case category.relation == model.Wrapper:
			list.Wrappers += counts[i]
		case category.relation == "" && category.verdict != model.RuledDistinct:
			add(levels, true, string(category.level))
			if category.level == model.Conflict && category.verdict == "" {
				list.Possible += counts[i]
			}
		}
		if category.belongsToQueriedList(filter) {
			add(scopes, repo && level, string(category.scope))
			add(repos, level && scope, category.repos[0])
			add(repos, level && scope && category.repos[1] != category.repos[0], category.repos[1])
		}
	}
	list.Pairs = len(matching)
	var groups []*pairCluster
	groups, list.Paging = question.Cut(groupPairsIntoClusters(matching, table.families), filter.Page)
	for _, group := range groups {
		list.Clusters = append(list.Clusters, describeCluster(s, group))
	}
	list.Levels, list.Repos = question.InOrder(levels, model.Conflict, model.Near), repos.LargestFirst()
	list.Scopes = question.InOrder(scopes, scopeOrder...)
	return list
}

type pairCluster struct {
	pairs   []*overlapTableRow
	members []int32
	repeats int
}

// familiesNotYetInCluster returns the numbers of the pair's items that are not in the cluster yet. All copies of an item share one number.
func (c *pairCluster) familiesNotYetInCluster(pair *overlapTableRow) []int32 {
	families := pair.families
	return slices.DeleteFunc(families[:], func(family int32) bool { return slices.Contains(c.members, family) })
}

// groupPairsIntoClusters groups pairs, which must be sorted by level and scope. A pair joins the cluster of either item while that has
// room, so a long chain of similar items is split up. The same pair between other copies of the two items is only counted. A wrapper, a
// misrouted pair or a judged pair forms a cluster by itself, since its advice or evidence applies to no other pair.
func groupPairsIntoClusters(pairs []*overlapTableRow, families int) (all []*pairCluster) {
	type rivalryKey struct {
		first, second int32
		verdict       model.Ruling
	}
	ofFamily, ofRivalry := make([]*pairCluster, families), map[rivalryKey]*pairCluster{}
	for i, pair := range pairs {
		if i > 0 && (pair.Level != pairs[i-1].Level || pair.Scope != pairs[i-1].Scope) {
			clear(ofFamily)
			clear(ofRivalry)
		}
		if pair.Relation == model.Wrapper || pair.misrouted {
			all = append(all, &pairCluster{pairs: []*overlapTableRow{pair}, members: pair.families[:]})
			continue
		}
		a, b := pair.families[0], pair.families[1]
		rivalry := rivalryKey{min(a, b), max(a, b), judgeVerdictOrEmpty(pair.Overlap)}
		if group := ofRivalry[rivalry]; group != nil {
			group.repeats++
			continue
		}
		if pair.Judged != nil {
			ofRivalry[rivalry] = &pairCluster{pairs: []*overlapTableRow{pair}, members: pair.families[:]}
			all = append(all, ofRivalry[rivalry])
			continue
		}
		var group *pairCluster
		for _, candidate := range []*pairCluster{ofFamily[a], ofFamily[b]} {
			if group == nil && candidate != nil && len(candidate.members)+len(candidate.familiesNotYetInCluster(pair)) <= maxClusterSize {
				group = candidate
			}
		}
		if group == nil {
			group = &pairCluster{}
			all = append(all, group)
		}
		group.pairs, group.members = append(group.pairs, pair), append(group.members, group.familiesNotYetInCluster(pair)...)
		ofFamily[a], ofFamily[b] = group, group
		if pair.hasCopies {
			ofRivalry[rivalry] = group
		}
	}
	return all
}

func describeCluster(s *index.Snapshot, group *pairCluster) Cluster {
	worst := *group.pairs[0].Overlap
	proposal := tryProposal(s, &worst)
	described := Cluster{Worst: explainOverlap(s, worst, s.Item(worst.A), s.Item(worst.B)), Size: len(group.members), Repeats: group.repeats}
	described.Worst.Proposal = proposal
	for _, pair := range group.pairs[1:] {
		described.Others = append(described.Others, ClusterPair{A: *s.Ref(pair.A), B: *s.Ref(pair.B), Score: pair.Score})
	}
	return described
}

// Of lists the items whose descriptions overlap with the given item's: first the competing items, the worst first, and then the wrappers.
// Items that a language model judged to be distinct are left out.
func Of(s *index.Snapshot, id string) []Rival {
	rivals := []Rival{}
	for _, o := range openOverlapsByItem(s)[id] {
		other := o.A
		if other == id {
			other = o.B
		}
		rivals = append(rivals, Rival{
			Ref: *s.Ref(other), Level: o.Level, Scope: o.Scope, Score: o.Score, Relation: o.Relation, Front: o.Front, Judged: o.Judged,
			Misrouted: o.misrouted,
		})
	}
	return rivals
}

// openOverlap is an overlap that was neither dismissed nor ruled distinct.
type openOverlap struct {
	*model.Overlap
	misrouted bool
}

func openOverlapsByItem(s *index.Snapshot) map[string][]openOverlap {
	type key struct{}
	return index.Derived(s, key{}, func() map[string][]openOverlap {
		byItem := map[string][]openOverlap{}
		for o, misrouted := range allOverlaps(s) {
			if o.Dismissed == "" && (misrouted || judgeVerdictOrEmpty(o) != model.RuledDistinct) {
				byItem[o.A] = append(byItem[o.A], openOverlap{o, misrouted})
				byItem[o.B] = append(byItem[o.B], openOverlap{o, misrouted})
			}
		}
		return byItem
	})
}
