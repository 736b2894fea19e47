package diagram

import (
	"math"
	"slices"
)

// The measures of a flow's graph, in pixels.
const (
	laneSpacing   = 22 // between arrows that end at one card
	preloadPad    = 8
	captionHeight = 18
	// If a diagram is taller than tallFlow pixels, each caller is aligned with its first callee instead of being centred, so that the root
	// is at the top.
	tallFlow = 560
)

// column is the position and width of the nodes that have the same distance from the root.
type column struct {
	x, w float64
	// lane is the width of the horizontal arrow segments that carry the labels, on the side of the column that faces the root.
	lane float64
}

func layOutFlow(v *view) *scene {
	t := newColumnLayout(v)
	columns := t.measureColumns()
	height := t.positionVertically()
	t.positionHorizontally(columns, min(36+height/24, 80))

	s := &scene{title: "Flow of " + nodeName(v.root)}
	for _, u := range t.units {
		for _, b := range u.branches {
			s.addShapes(arrowShape(b.routeArrow(columns[u.column].lane)))
		}
		u.addToScene(s)
	}
	v.drawHiddenReferencesNote(s)
	return s
}

// measureColumns sets one width for all the nodes of a column, and the height of each node.
func (t *columnLayout) measureColumns() map[int]*column {
	columns := map[int]*column{}
	for _, u := range t.units {
		if columns[u.column] == nil {
			columns[u.column] = &column{}
		}
		c := columns[u.column]
		c.w = max(c.w, u.head.naturalWidth())
		for _, chip := range u.preloads {
			c.w = max(c.w, chip.naturalWidth()+2*preloadPad)
		}
		for _, b := range u.branches {
			c.lane = max(c.lane, math.Ceil(b.labelWidth())+12)
		}
	}
	// Long names wrap sooner when many columns share the page.
	widest := max(190, min(cardWidth, pageWidth/float64(len(columns))-70))
	for _, c := range columns {
		c.w = min(c.w, widest)
	}
	for _, u := range t.units {
		u.head.resize(columns[u.column].w)
		u.head.h = max(u.head.h, laneSpacing*float64(len(u.branches)))
		u.box = u.head.rect
		for _, chip := range u.preloads {
			chip.resize(u.box.w - 2*preloadPad)
			u.box.h += chip.h + 4
		}
		if len(u.preloads) > 0 {
			u.box.h += captionHeight + preloadPad - 4
		}
	}
	return columns
}

// positionVertically sets the y coordinate of every node, and returns the height of the tallest column.
func (t *columnLayout) positionVertically() (height float64) {
	heights := map[int]float64{}
	for _, u := range t.units {
		heights[u.column] += u.box.h + 12
		height = max(height, heights[u.column])
	}
	gap := 20.0
	if height > tallFlow {
		gap = 10
	}
	// Callers and callees are two trees that share their root.
	root, top := t.units[0], 0.0
	for _, side := range []int{-1, 1} {
		rootBox := root.box
		boxes, index := []*rect{&rootBox}, map[*columnNode]int{root: 0}
		units, children := []*columnNode{root}, [][]int{nil}
		for _, u := range t.units {
			if u.column*side > 0 {
				parent := index[u.branches[0].near]
				index[u], children[parent] = len(boxes), append(children[parent], len(boxes))
				units, boxes, children = append(units, u), append(boxes, &u.box), append(children, nil)
			}
		}
		layOutTree(boxes, children, gap, height > tallFlow)
		if len(boxes) == 1 {
			continue
		}
		// Arrows end at a node's main card, which is not in the middle of the node if it has preloaded skills below it.
		first, last := units[slices.Min(children[0])], units[slices.Max(children[0])]
		if height > tallFlow {
			last = first
		}
		shift := math.Round((first.box.y + first.head.h/2 + last.box.y + last.head.h/2 - root.head.h) / 2)
		for _, box := range boxes[1:] {
			box.y -= shift
			top = min(top, box.y)
		}
	}
	for _, u := range t.units {
		u.box.y += margin - top
	}
	return height
}

// positionHorizontally sets the x coordinate of every node. Between columns it leaves room for the arrows' curves and labels.
func (t *columnLayout) positionHorizontally(columns map[int]*column, bend float64) {
	first := 0
	for columns[first-1] != nil {
		first--
	}
	x := float64(margin)
	for at := first; columns[at] != nil; at++ {
		c := columns[at]
		if at > 0 {
			x += math.Round(bend) + c.lane
		}
		c.x = x
		x += c.w
		if at < 0 {
			x += math.Round(bend) + c.lane
		}
	}
	for _, u := range t.units {
		u.box.x = columns[u.column].x
		u.head.x, u.head.y = u.box.x, u.box.y
		y := u.head.bottom() + captionHeight
		u.caption.x, u.caption.y = u.box.x+preloadPad+2, y-11
		for _, chip := range u.preloads {
			chip.x, chip.y = u.box.x+preloadPad, y
			y += chip.h + 4
		}
	}
}

// routeArrow computes the line of an arrow between two columns. The line curves away from the card nearer the root, and enters the other
// card horizontally.
func (b *columnArrow) routeArrow(lane float64) arrow {
	far, slot := b.far.head, 0
	for b.far.branches[slot] != b {
		slot++
	}
	y := far.middle() + laneSpacing*(float64(slot)-float64(len(b.far.branches)-1)/2)
	a := b.arrow
	if b.far.column < 0 {
		a.tip, a.labelAt = point{b.nearCard.x - 2, b.nearCard.middle()}, point{far.right() + 10, y}
		a.path = svgCurvePath(point{far.right(), y}, point{far.right() + lane, y}, point{a.tip.x - 8, a.tip.y}, a.tip)
		return a
	}
	a.tip, a.labelAt = point{far.x - 3, y}, point{far.x - lane, y}
	a.path = svgCurvePath(point{b.nearCard.right(), b.nearCard.middle()}, a.labelAt, a.tip)
	return a
}

func (u *columnNode) addToScene(s *scene) {
	s.growToContain(u.box)
	if len(u.preloads) == 0 {
		s.addShapes(u.head.svgComponent())
		return
	}
	s.addShapes(panelShape(u.box, "dg-context "+u.head.class))
	u.head.class += " dg-bare"
	s.addShapes(u.head.svgComponent(), tagShape(u.caption))
	for _, chip := range u.preloads {
		s.addShapes(chip.svgComponent())
	}
}
