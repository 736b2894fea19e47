package diagram

import (
	"fmt"
	"math"
	"strconv"

	"github.com/d2lang/dagro"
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

// extent is the vertical range that one level of a subtree takes up, relative to the middle of the subtree's root.
type extent struct{ top, bottom float64 }

// layOutTree sets the y coordinates of a tree whose root is the first box. Siblings keep their order, and each subtree lies as close
// below the earlier ones as gap allows. A parent is centred on its children, or is level with the first of them if alignFirst is set.
func layOutTree(boxes []*rect, children [][]int, gap float64, alignFirst bool) {
	belowParent := make([]float64, len(boxes))
	var measure func(node int) []extent
	measure = func(node int) []extent {
		var levels []extent
		offset := 0.0
		for _, child := range children[node] {
			subtree := measure(child)
			for depth := range min(len(levels), len(subtree)) {
				offset = max(offset, levels[depth].bottom+gap-subtree[depth].top)
			}
			for depth, level := range subtree {
				if depth == len(levels) {
					levels = append(levels, extent{top: level.top + offset})
				}
				levels[depth].bottom = level.bottom + offset
			}
			belowParent[child] = offset
		}
		middle := math.Round(offset / 2)
		if alignFirst {
			middle = 0
		}
		for _, child := range children[node] {
			belowParent[child] -= middle
		}
		own := []extent{{-boxes[node].h / 2, boxes[node].h / 2}}
		for _, level := range levels {
			own = append(own, extent{level.top - middle, level.bottom - middle})
		}
		return own
	}
	var place func(node int, middle float64)
	place = func(node int, middle float64) {
		boxes[node].y = math.Floor(middle - boxes[node].h/2)
		for _, child := range children[node] {
			place(child, middle+belowParent[child])
		}
	}
	measure(0)
	place(0, 0)
}

func pointFromLayoutAttrs(attrs dagro.Attrs) point {
	x, _ := attrs["x"].(float64)
	y, _ := attrs["y"].(float64)
	return point{x, y}
}
