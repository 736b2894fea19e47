package rivals

import (
	"cmp"
	"context"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// clustersPerPage is lower than the default length of other lists, because each cluster holds two whole descriptions.
const clustersPerPage = 15

// allLevels is the value of Query.Level that asks for both conflicts and near pairs.
const allLevels model.Level = "all"

// Query asks for the clusters of competing descriptions. Repo and Item match either side of a pair.
type Query struct {
	Level     model.Level    `param:"level" doc:"conflict (the default), near or all."`
	Scope     model.Scope    `param:"scope" doc:"context, repo or across."`
	Repo      string         `param:"repo" doc:"Only this repository."`
	Item      string         `param:"item" doc:"Only what concerns the item with this id."`
	Relation  model.Relation `param:"relation" doc:"wrapper, to list instead the pairs in which one item hands its work to the other."`
	Cleared   bool           `param:"cleared" doc:"List instead the pairs that were judged to be no conflict."`
	Dismissed bool           `param:"dismissed" doc:"List instead the dismissed pairs."`
	question.Page
}

// Answer validates the query and lists the groups of competing items. If Level is not set, only conflicts are listed, except that a query
// for wrappers, cleared pairs or dismissed pairs returns every level.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (ClusterList, error) {
	err := cmp.Or(
		question.OneOf("level", q.Level, model.Conflict, model.Near, allLevels),
		question.OneOf("scope", q.Scope, model.SameContext, model.SameRepo, model.Across),
		question.OneOf("relation", q.Relation, model.Wrapper),
		s.CheckRepo(q.Repo), s.CheckItem(q.Item),
	)
	if err != nil {
		return ClusterList{}, err
	}
	switch {
	case q.Level == allLevels:
		q.Level = ""
	case q.Level == "" && q.Relation == "" && !q.Cleared && !q.Dismissed:
		q.Level = model.Conflict
	}
	q.Limit = cmp.Or(q.Limit, clustersPerPage)
	list := List(s, q)
	list.Coverage.Unread, list.VerdictFaults = s.Coverage(q.Repo).Unread, VerdictFaults(s, q.Repo)
	for _, item := range s.Items {
		if item.Choosable() && item.Aside == "" && question.Allows(q.Repo, item.Repo) {
			list.Coverage.Items++
		}
	}
	return list, nil
}

// PairQuery asks why two items' descriptions overlap, and whether edited descriptions would still overlap. A nil text field keeps the
// item's current text.
type PairQuery struct {
	A          string  `param:"a" doc:"An item's id."`
	B          string  `param:"b" doc:"The other item's id."`
	First      *string `param:"first" doc:"A description to try for a. Without first_when, it replaces when_to_use too."`
	Second     *string `param:"second" doc:"A description to try for b. Without second_when, it replaces when_to_use too."`
	FirstWhen  *string `param:"first_when" doc:"A when_to_use to try for a."`
	SecondWhen *string `param:"second_when" doc:"A when_to_use to try for b."`
	// Saved is set by the page's form, which sends every box, touched or not, and leaves out those that are empty.
	Saved string `param:"saved" doc:"From an earlier answer. A text unchanged since then follows its file; a missing one is empty."`
}

// Answer checks the query and compares the two items.
func (q PairQuery) Answer(_ context.Context, s *index.Snapshot) (Trial, error) {
	first, second := Wording{q.First, q.FirstWhen}, Wording{q.Second, q.SecondWhen}
	if a, b := s.Item(q.A), s.Item(q.B); q.Saved != "" && a != nil && b != nil {
		hashes := strings.Split(q.Saved, "-")
		if len(hashes) != 4 {
			return Trial{}, question.Invalid("saved must be given as an earlier answer had it")
		}
		first, second = typedWording(a, first, hashes[:2]), typedWording(b, second, hashes[2:])
	}
	return TryPair(s, q.A, q.B, first, second)
}
