package flow

import (
	"cmp"
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks for the entry points. A filter that is not set matches everything.
type Query struct {
	Text   string `param:"q" doc:"Words in the name, the description or a call."`
	Repo   string `param:"repo" doc:"Only this repository."`
	Plugin string `param:"plugin" doc:"Only this plugin."`
	question.Page
}

// ItemQuery asks what an item calls, or what calls it.
type ItemQuery struct {
	ID        string    `path:"id"`
	Depth     int       `param:"depth" doc:"How many hops to follow: 2 by default, 6 at most."`
	Breadth   int       `param:"breadth" doc:"How many neighbours to draw: 12 by default, 100 at most."`
	Direction Direction `param:"direction" doc:"out, in or both. The default is out, or both for an item that calls nothing."`
	Mentions  bool      `param:"mentions" doc:"Add the edges that are not calls."`
	Hide      []string  `param:"hide" doc:"The ids of the items whose branches to leave out."`
}

// Answer checks the query and returns the graph around the item.
func (q ItemQuery) Answer(_ context.Context, s *index.Snapshot) (Flow, error) {
	return Around(s, q.ID, Options{Depth: q.Depth, Breadth: q.Breadth, Direction: q.Direction, Mentions: q.Mentions}, q.Hide...)
}

// MapQuery asks for the call graph of a whole repository, in which each plugin, package and collection is one node.
type MapQuery struct {
	Repo string   `param:"repo" doc:"The repository."`
	Open []string `param:"open" doc:"The node ids of the groups to unfold."`
}

// Answer checks the query and returns the graph. The default repository is the first source or, if that is the home folder, the last.
func (q MapQuery) Answer(_ context.Context, s *index.Snapshot) (Flow, error) {
	if err := s.CheckRepo(q.Repo); err != nil {
		return Flow{}, err
	}
	fallback := s.Repos[0]
	if fallback.Personal {
		fallback = s.Repos[len(s.Repos)-1]
	}
	return GraphOf(s).Map(cmp.Or(q.Repo, fallback.Name), q.Open), nil
}

// RouteQuery asks for the shortest chain of calls between two items.
type RouteQuery struct {
	A string `param:"a" doc:"An item's id."`
	B string `param:"b" doc:"The other item's id."`
}

// Answer checks the query and returns the chain.
func (q RouteQuery) Answer(_ context.Context, s *index.Snapshot) ([]Dependant, error) {
	return Route(s, q.A, q.B)
}
