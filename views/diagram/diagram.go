// Package diagram draws flows: as a graph or a sequence diagram in SVG, as a
// nested list, and as Mermaid text. It does no I/O of its own.
package diagram

import (
	"context"
	_ "embed"
	"io"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

var (
	//go:embed shapes.css
	shapesCSS string
	//go:embed diagram.css
	pageCSS string
	//go:embed file.css
	fileCSS string
)

// CSS styles every component of this package. Pages must serve it.
var CSS = shapesCSS + pageCSS

// Graph draws a flow from left to right, or a map, in a figure for a page.
func Graph(graph flow.Flow, links Links) templ.Component {
	return lazyDiagramComponent(layOutFlowOrMap, graph, links, figure)
}

// Sequence draws the calls of a flow's root item as a sequence diagram for a page. The root's callers, and references that are not calls,
// are left out.
func Sequence(graph flow.Flow, links Links) templ.Component {
	return lazyDiagramComponent(layOutSequence, graph, links, figure)
}

// StandaloneGraph is Graph as an SVG file, with its styles inside and no links.
func StandaloneGraph(graph flow.Flow) templ.Component {
	return lazyDiagramComponent(layOutFlowOrMap, graph, Links{}, standalone)
}

// StandaloneSequence is Sequence as an SVG file, with its styles inside and no links.
func StandaloneSequence(graph flow.Flow) templ.Component {
	return lazyDiagramComponent(layOutSequence, graph, Links{}, standalone)
}

// lazyDiagramComponent returns a component that computes the layout when it is rendered, so that a failed layout is returned as the
// render's error.
func lazyDiagramComponent(
	layout func(*view) (*scene, error), graph flow.Flow, links Links, frame func(*scene) templ.Component,
) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		s, err := layout(newView(graph, links))
		if err != nil {
			return err
		}
		return frame(s).Render(ctx, w)
	})
}

func styleSheet() templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, "<style><![CDATA[\n"+shapesCSS+fileCSS+"]]></style>")
		return err
	})
}

func layOutFlowOrMap(v *view) (*scene, error) {
	if v.root == nil {
		return layOutMap(v)
	}
	return layOutFlow(v), nil
}

// view is a flow together with the lookup tables that drawing needs.
type view struct {
	flow.Flow
	links Links
	root  *flow.Node
	nodes map[string]*flow.Node
	// inside maps the id of a box to the nodes in it. The key "" has the nodes that are in no box.
	inside map[string][]*flow.Node
	// out and in map a node's id to the node's outgoing and incoming arrows. Each arrow is listed once, under the end that is reached first
	// from the root.
	out, in map[string][]*flow.Arrow
}

func newView(graph flow.Flow, links Links) *view {
	v := &view{
		Flow: graph, links: links,
		nodes: map[string]*flow.Node{}, inside: map[string][]*flow.Node{},
		out: map[string][]*flow.Arrow{}, in: map[string][]*flow.Arrow{},
	}
	for i := range graph.Nodes {
		node := &graph.Nodes[i]
		v.nodes[node.ID] = node
		v.inside[node.Inside] = append(v.inside[node.Inside], node)
	}
	v.root = v.nodes[graph.Root]
	runs := map[string]bool{}
	for i := range graph.Edges {
		evidence := &graph.Edges[i].Evidence
		runs[graph.Edges[i].To] = runs[graph.Edges[i].To] || evidence.Type != model.Mention && edgeProblem(evidence) == ""
	}
	for i := range graph.Edges {
		edge := &graph.Edges[i]
		from, to := v.nodes[edge.From], v.nodes[edge.To]
		switch {
		case from == nil || to == nil:
		case from.Distance < 0 || to.Distance < 0:
			v.in[edge.To] = append(v.in[edge.To], edge)
		case to == v.root && from.Distance > 0 && graph.Options.Direction == flow.Both &&
			(from.Distance >= graph.Options.Depth || !runs[from.ID]):
			// The calls of this node are not drawn, so its call back to the root is shown on the side of the callers.
			v.in[edge.To] = append(v.in[edge.To], edge)
		default:
			v.out[edge.From] = append(v.out[edge.From], edge)
		}
	}
	return v
}

// isDrawnInsideSource reports whether an edge is drawn by putting its target inside its source's box, as a preload is, and not as an arrow.
func (v *view) isDrawnInsideSource(edge *flow.Arrow) bool {
	return v.nodes[edge.To].Inside == edge.From
}
