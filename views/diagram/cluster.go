package diagram

import (
	"math"
	"slices"

	"github.com/d2lang/dagro"

	"github.com/skillatlas/skillatlas/internal/flow"
)

const (
	clusterCardWidth = 220 // at most
	// In a cluster with more arrows than this, the arrows have no labels, and only the line style shows their type.
	labelledArrows = 6
)

// connectedComponent is a connected component of the map. Its coordinates are relative to its own top left corner.
type connectedComponent struct {
	w, h   float64
	cards  []card
	arrows []arrow
	edges  []layoutEdge
}

func (v *view) layOutComponent(nodes []*flow.Node) (*connectedComponent, error) {
	c := &connectedComponent{cards: make([]card, len(nodes))}
	boxes := make([]*rect, len(nodes))
	w, arrows := 0.0, 0
	for i, node := range nodes {
		c.cards[i] = v.newMapCard(node)
		w, arrows = max(w, c.cards[i].naturalWidth()), arrows+len(v.out[node.ID])
	}
	for i, node := range nodes {
		c.cards[i].resize(min(w, clusterCardWidth))
		boxes[i] = &c.cards[i].rect
		for _, edge := range v.out[node.ID] {
			a := v.newArrow(edge)
			if arrows > labelledArrows && edge.Count == 1 && !a.blocked {
				a.label = ""
			}
			c.arrows = append(c.arrows, a)
			c.edges = append(c.edges, layoutEdge{from: i, to: slices.Index(nodes, v.nodes[edge.To]), label: a.labelWidth()})
		}
	}
	if err := layOutGraph(boxes, c.edges, dagro.Attrs{"nodesep": 10, "edgesep": 8, "ranksep": min(56+3*arrows, 110)}); err != nil {
		return nil, err
	}
	for _, box := range boxes {
		c.w, c.h = max(c.w, box.right()), max(c.h, box.bottom())
	}
	for _, j := range c.edges {
		for _, p := range j.route {
			c.h = max(c.h, p.y+8)
		}
	}
	return c, nil
}

func (c *connectedComponent) addToScene(s *scene, origin point) {
	for i := range c.cards {
		c.cards[i].x += origin.x
		c.cards[i].y += origin.y
	}
	for i, j := range c.edges {
		a, from, to := c.arrows[i], c.cards[j.from], c.cards[j.to]
		start, end, way := point{from.right(), from.middle()}, point{to.x - 3, to.middle()}, 1.0
		// A right-to-left arrow is offset, so that it does not cover a left-to-right one.
		a.backwards = to.x < from.x
		if a.backwards {
			side := math.Copysign(9, origin.y+j.route[0].y-(from.middle()+to.middle())/2)
			start, end, way = point{from.x, from.middle() + side}, point{to.right() + 3, to.middle() + side}, -1
		}
		points, route := []point{start}, j.route
		if len(route) == 1 && j.label == 0 {
			route = nil // a single curve is easier to follow than two
		}
		for _, p := range route {
			// The line is horizontal under its label, and where it passes a column of cards.
			level := 0.0
			switch {
			case p.x == j.labelAt.x:
				level = j.label / 2
			case slices.ContainsFunc(c.cards, func(c card) bool { return math.Abs(c.x+c.w/2-origin.x-p.x) < 1 }):
				level = from.w / 2
			}
			points = append(points, point{origin.x + p.x - way*level, origin.y + p.y}, point{origin.x + p.x + way*level, origin.y + p.y})
		}
		a.path, a.tip = svgCurvePath(append(points, point{end.x - way*6, end.y}, end)...), end
		a.labelAt = point{origin.x + j.labelAt.x - j.label/2, origin.y + j.labelAt.y}
		s.addShapes(arrowShape(a))
	}
	for _, card := range c.cards {
		s.addShapes(card.svgComponent())
	}
}
