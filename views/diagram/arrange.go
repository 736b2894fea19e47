package diagram

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/d2lang/dagro"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// layoutEdge is an edge between two boxes, which are given by their index.
type layoutEdge struct {
	from, to int
	// label is the width to reserve for the edge's label.
	label float64
	// route and labelAt are set by layOutGraph. route holds the points of the line between the two boxes, and labelAt is the centre of the
	// label.
	route   []point
	labelAt point
}

// layOutGraph positions the boxes in columns from left to right, starting at the origin, and routes the edges between the boxes.
func layOutGraph(boxes []*rect, joints []layoutEdge, settings dagro.Attrs) error {
	settings["rankdir"] = "LR"
	g := dagro.NewGraph(dagro.GraphOptions{Multigraph: true}).SetGraph(settings)
	// The prefix keeps dagro from sorting names that look like numbers.
	name := func(i int) string { return "n" + strconv.Itoa(i) }
	nodes := make([]dagro.Attrs, len(boxes))
	for i, box := range boxes {
		nodes[i] = dagro.Attrs{"width": box.w, "height": box.h}
		g.SetNode(name(i), nodes[i])
	}
	edges := make([]dagro.Attrs, len(joints))
	for i, j := range joints {
		edges[i] = dagro.Attrs{}
		if j.label > 0 {
			edges[i] = dagro.Attrs{"width": j.label, "height": 14, "labelpos": "c"}
		}
		g.SetEdge(name(j.from), name(j.to), edges[i], name(i))
	}
	if err := dagro.Layout(g); err != nil {
		return fmt.Errorf("lay out the graph: %w", err)
	}
	for i, box := range boxes {
		centre := pointFromLayoutAttrs(nodes[i])
		box.x, box.y = math.Round(centre.x-box.w/2), math.Round(centre.y-box.h/2)
	}
	for i := range joints {
		points, _ := edges[i]["points"].([]dagro.Point)
		for _, p := range points[1 : len(points)-1] {
			joints[i].route = append(joints[i].route, point{p.X, p.Y})
		}
		joints[i].labelAt = pointFromLayoutAttrs(edges[i])
	}
	return nil
}

// layOutTree lays out a tree, and keeps siblings in the order of their indexes. dagro cannot be given an order, and reverses some
// siblings when it breaks ties. Those siblings are then passed in reverse, and the layout runs again. Each run fixes at least one more
// level, and two runs are usually enough.
func layOutTree(boxes []*rect, children [][]int, settings dagro.Attrs) error {
	for range flow.MaxDepth + 2 {
		var joints []layoutEdge
		for parent, siblings := range children {
			for _, child := range siblings {
				joints = append(joints, layoutEdge{from: parent, to: child})
			}
		}
		if err := layOutGraph(boxes, joints, settings); err != nil {
			return err
		}
		inOrder := true
		for _, siblings := range children {
			if len(siblings) > 1 && boxes[slices.Min(siblings)].y > boxes[slices.Max(siblings)].y {
				slices.Reverse(siblings)
				inOrder = false
			}
		}
		if inOrder {
			break
		}
	}
	return nil
}

func pointFromLayoutAttrs(attrs dagro.Attrs) point {
	x, _ := attrs["x"].(float64)
	y, _ := attrs["y"].(float64)
	return point{x, y}
}
