package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks for one page of the plan.
type Query struct {
	Filter
	question.Page
}

// Listing is a plan whose Actions are one page of them. Its counts are of the whole.
type Listing struct {
	Plan
	question.Paging
}

// Answer checks the query and returns the page.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (Listing, error) {
	whole, err := q.plan(s)
	listing := Listing{Plan: whole}
	listing.Actions, listing.Paging = question.Cut(whole.Actions, q.Page)
	listing.Actions = withMentions(s, listing.Actions)
	return listing, err
}

// Filter asks for the whole plan, as a file holds it. A field that is not set matches everything.
type Filter struct {
	Type Type   `param:"type" doc:"fix, merge, reconcile, boundary, shorten or retire."`
	Repo string `param:"repo" doc:"Only this repository."`
	// Owner matches in any letter case, with or without its @.
	Owner string `param:"owner" doc:"Only the actions of this owner, or with none those that have no owner."`
}

// Answer checks the filter, so that a typo never looks like an empty plan, and returns every action that passes it.
func (f Filter) Answer(_ context.Context, s *index.Snapshot) (Plan, error) {
	plan, err := f.plan(s)
	plan.Actions = withMentions(s, plan.Actions)
	return plan, err
}

func (f Filter) plan(s *index.Snapshot) (Plan, error) {
	if err := cmp.Or(question.OneOf("type", f.Type, Types()...), s.CheckRepo(f.Repo)); err != nil {
		return Plan{}, err
	}
	// An action can have an owner who owns no item, since it may concern a file such as a manifest.
	actions := Of(s)
	known := f.Admits(nil) || slices.ContainsFunc(actions, func(action Action) bool { return f.Admits(action.Owners) }) ||
		slices.ContainsFunc(s.Items, func(item *model.Item) bool { return f.Admits(item.Owners) })
	if !known {
		return Plan{}, question.NotFound("no item has the owner %q", model.Shorten(f.Owner, 80))
	}
	plan := f.Apply(actions)
	plan.Coverage, plan.LeftOut = s.Coverage(f.Repo), f.omissions(s)
	return plan, nil
}
