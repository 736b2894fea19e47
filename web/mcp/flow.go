package mcp

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
)

type getFlowInput struct {
	ItemSelector
	Direction string `json:"direction,omitempty" jsonschema:"out for what it calls, in for its callers, or both"`
	Depth     int    `json:"depth,omitempty" jsonschema:"how many hops to follow: 2 by default, 6 at most"`
	PageInput
}

type getFlowOutput struct {
	PageOutput
	Calls []callOutput `json:"calls"`
	// Cut counts the calls that were left out because the graph reached its size limit.
	Cut    int `json:"not_followed,omitempty" jsonschema:"calls past the graph's limits; ask again from the item that makes them"`
	Hidden int `json:"references_hidden,omitempty" jsonschema:"mentions and other references that are not calls, and not listed"`
}

type callOutput struct {
	From     string          `json:"from"`
	To       string          `json:"to"`
	Order    int             `json:"order,omitempty" jsonschema:"its place among the calls of from"`
	Type     model.EdgeType  `json:"type"`
	State    model.EdgeState `json:"state"`
	Declared bool            `json:"declared" jsonschema:"false where it was inferred from prose"`
	At       string          `json:"at"`
	Sentence string          `json:"sentence"`
	MayCall  bool            `json:"may_call,omitempty" jsonschema:"true for a mention that may well be a call; it is not followed"`
	Why      string          `json:"why,omitempty" jsonschema:"what made an inferred edge one of its type"`
	AgainAt  []string        `json:"again_at,omitempty" jsonschema:"later lines that make the same call"`
}

func (t toolHandlers) getFlow(ctx context.Context, in getFlowInput) (getFlowOutput, error) {
	out := getFlowOutput{Calls: []callOutput{}}
	item, err := t.Find(in.Item, in.Repo)
	if err != nil {
		return out, err
	}
	query := flow.ItemQuery{ID: item.ID, Depth: in.Depth, Direction: flow.Direction(in.Direction), Breadth: flow.MaxBreadth}
	graph, err := query.Answer(ctx, t.Snapshot)
	nodes := map[string]flow.Node{}
	for _, node := range graph.Nodes {
		out.Hidden += node.Hidden
		nodes[node.ID] = node
		if node.Type == flow.MoreNode {
			out.Cut += node.Count
		}
	}
	edges := slices.DeleteFunc(graph.Edges, func(e flow.Arrow) bool {
		return nodes[e.From].Type == flow.MoreNode || nodes[e.To].Type == flow.MoreNode
	})
	edges, paging := question.Cut(edges, in.pageWithinLimits())
	out.PageOutput, out.Calls = newPageOutput(paging), mapSlice(edges, func(edge flow.Arrow) callOutput {
		return newCallOutput(nodes[edge.From].Name, nodes[edge.To].Name, edge)
	})
	return out, err
}

func newCallOutput(from, to string, edge flow.Arrow) callOutput {
	e := edge.Evidence
	lines := mapSlice(e.Occurrences(), func(at model.Evidence) string { return fmt.Sprintf("%s:%d", at.Path, at.Line) })
	return callOutput{
		From: from, To: to, Order: edge.Order, Type: e.Type, State: e.State, Declared: e.Declared,
		At: lines[0], Sentence: e.Sentence, MayCall: e.Doubtful, Why: e.Why, AgainAt: lines[1:],
	}
}
