package diagram

import (
	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// List is the text form of a flow or a map: a nested list that gives, for each
// arrow, its type, its state, its sentence and its source line.
func List(graph flow.Flow, links Links) templ.Component {
	v := newView(graph, links)
	if v.root == nil {
		return outline(v, []section{{"Parts", "Nothing to show.", v.outlineGroupContents("")}})
	}
	var sections []section
	if v.Options.Direction != flow.In {
		sections = append(sections, section{"Calls", "It calls nothing.", v.outlineNeighbours(v.root, flow.Out, map[string]bool{})})
	}
	if v.Options.Direction == flow.In || v.Options.Direction == flow.Both {
		sections = append(sections, section{"Called by", "Not referenced by any call.", v.outlineNeighbours(v.root, flow.In, map[string]bool{})})
	}
	return outline(v, sections)
}

type section struct {
	heading, empty string
	entries        []entry
}

// entry is one item of the list: a node, and the arrow that leads to it, if any.
type entry struct {
	node *flow.Node
	edge *flow.Arrow
	// caller is true if the node is the source of the arrow, and false if the node is the arrow's target.
	caller  bool
	entries []entry
}

// outlineNeighbours returns a node's neighbours in one direction, each with its own neighbours nested below it. A node is expanded only
// once.
func (v *view) outlineNeighbours(node *flow.Node, way flow.Direction, seen map[string]bool) (entries []entry) {
	seen[node.ID] = true
	edges, step := v.out[node.ID], 1
	if way == flow.In {
		edges, step = v.in[node.ID], -1
	}
	for _, edge := range edges {
		e := entry{node: v.nodes[edge.To], edge: edge, caller: way == flow.In}
		if e.caller {
			e.node = v.nodes[edge.From]
		}
		// A mention does not run its target, so the target's own calls are listed only where it is really called.
		if !seen[e.node.ID] && edge.Evidence.Type != model.Mention && (e.node.Distance == node.Distance+step || v.isDrawnInsideSource(edge)) {
			e.entries = v.outlineNeighbours(e.node, way, seen)
		}
		if v.touchesSummaryNode(edge) {
			e.edge = nil
		}
		entries = append(entries, e)
	}
	return entries
}

// outlineGroupContents returns the outline entries for the nodes inside a group. Each entry includes the node's arrows and the nodes nested
// inside that node.
func (v *view) outlineGroupContents(group string) (entries []entry) {
	for _, node := range v.inside[group] {
		e := entry{node: node}
		for _, edge := range v.out[node.ID] {
			e.entries = append(e.entries, entry{node: v.nodes[edge.To], edge: edge})
		}
		e.entries = append(e.entries, v.outlineGroupContents(node.ID)...)
		entries = append(entries, e)
	}
	return entries
}
