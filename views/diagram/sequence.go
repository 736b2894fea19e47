package diagram

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/internal/flow"
)

// The measures of a sequence diagram, in pixels.
const (
	rowHeight       = 38
	phasePad        = 6
	phaseCaption    = 90  // kept free on the right
	lifelineSpacing = 170 // between the lifelines of a compact diagram
	barWidth        = 6
)

// sequenceLayout lays out calls from top to bottom. While the page is wide enough,
// each participant has a lifeline from the top. Otherwise the diagram is
// compact: a participant appears where it is called, in the column of its depth.
type sequenceLayout struct {
	*view
	// lifelines gives each participant's x. It is nil in a compact diagram.
	lifelines map[string]float64
	right, y  float64
	// The shapes of the diagram, in four layers that are painted from back to front.
	phases, lines, bars, front []templ.Component
}

func layOutSequence(v *view) (*scene, error) {
	s := &scene{title: "Sequence of " + oneLine(v.Title, nameLimit), w: 2 * margin, h: 2 * margin}
	if v.root == nil {
		return s, nil
	}
	first := v.buildCallTree()
	q := &sequenceLayout{view: v}
	user := card{link: link{title: "User"}, class: "dg-other", icon: icons["user"], name: "User", note: "you"}
	user.resize(84)
	user.x, user.y = margin, margin
	heads := append([]card{user}, q.placeParticipantCards(first, user.right())...)
	for _, head := range heads {
		q.y = max(q.y, head.bottom()+8)
		q.front = append(q.front, head.svgComponent())
	}
	q.drawCallAndCallees(first, user.x+user.w/2, 0)
	for _, head := range heads {
		q.drawLifeline(head.x+head.w/2, head.bottom(), q.y+rowHeight/2)
	}
	s.addShapes(slices.Concat(q.phases, q.lines, q.bars, q.front)...)
	s.growToContain(rect{w: q.right, h: q.y + rowHeight/2})
	v.drawHiddenReferencesNote(s)
	return s, nil
}

// placeParticipantCards places the participants' cards in a row to the right of x. It returns nil if the diagram has to be compact instead.
func (q *sequenceLayout) placeParticipantCards(first *sequenceCall, x float64) []card {
	deepest, selfCall := 0.0, false
	var measure func(c *sequenceCall, depth float64)
	measure = func(c *sequenceCall, depth float64) {
		deepest = max(deepest, depth)
		for _, step := range c.steps {
			selfCall = selfCall || itemKeyOfNode(step.node) == itemKeyOfNode(c.node)
			measure(step, depth+1)
		}
	}
	measure(first, 1)

	nodes := first.participants()
	widest := min(cardWidth, float64(int(pageWidth+margin-x-16)/len(nodes)-16))
	if widest < 150 || selfCall {
		q.right = x + deepest*lifelineSpacing + cardWidth + phaseCaption
		return nil
	}
	q.lifelines = map[string]float64{}
	heads := make([]card, len(nodes))
	var h float64
	for i, node := range nodes {
		head := q.newCard(node)
		head.resize(max(150, min(head.naturalWidth(), widest)))
		head.x, head.y = x+16, margin
		heads[i], x, h = head, head.right(), max(h, head.h)
		q.lifelines[itemKeyOfNode(node)] = head.x + head.w/2
		q.right = max(x, head.x+head.w/2+phaseCaption)
	}
	for i := range heads {
		heads[i].h = h
	}
	return heads
}

// drawCallAndCallees draws a call that starts at the lifeline whose x coordinate is from, and then draws the calls that the called item
// makes.
func (q *sequenceLayout) drawCallAndCallees(c *sequenceCall, from float64, nesting int) {
	top, slot := q.y+phasePad, len(q.phases)
	if c.phase != "" {
		// A call's coloured background must be painted before the backgrounds of nested calls, but its height depends on those calls. So
		// its slot in the list is reserved now.
		q.phases = append(q.phases, nil)
		q.y, nesting = top, nesting+1
	}
	a := arrow{class: "dg-dispatch", label: userRequestLabel(c.node)}
	if c.edge != nil {
		a = q.newArrow(c.edge)
		a.label += c.arrowLabelSuffix()
	}
	x, start := q.drawCallArrow(c, a, from)
	for _, step := range c.steps {
		q.drawCallAndCallees(step, x, nesting)
	}
	if reply := c.returnArrowLabel(); reply != "" {
		q.y += rowHeight
		q.drawMessageArrow(arrow{class: "dg-return", label: reply}, x, from, q.y-12)
	}
	if len(c.steps) > 0 || c.returnArrowLabel() != "" {
		q.bars = append(q.bars, panelShape(rect{x - barWidth/2, start, barWidth, q.y - 8 - start}, "dg-bar "+kindClass(c.node.Kind)))
	}
	if c.phase != "" {
		inset := float64(nesting-1) * phasePad
		left := float64(margin)
		// The coloured background of a nested call starts at the caller's lifeline, and not at the diagram's left edge.
		if nesting > 1 {
			left = min(from, x) - 20
		}
		q.y += 2
		q.phases[slot] = phaseShape(rect{left, top, q.right - inset - left, q.y - top}, c.phase)
	}
}

// drawCallArrow draws a call's arrow, and returns the point where the target's activation bar starts.
func (q *sequenceLayout) drawCallArrow(c *sequenceCall, a arrow, from float64) (x, y float64) {
	if q.lifelines != nil {
		q.y += rowHeight
		x = q.lifelines[itemKeyOfNode(c.node)]
		q.drawMessageArrow(a, from, x, q.y-12)
		return x, q.y - 16
	}
	head := q.newCompactCard(c.node, "")
	switch {
	case c.repeat:
		head = q.repeatedNodeCard(c.node, c.edge.Cycle)
	case c.node.Type == flow.MissingNode || c.node.Type == flow.ExternalNode:
		head.note = string(c.node.Type)
	}
	head.resize(min(head.naturalWidth(), cardWidth+40))
	head.x, head.y = from+lifelineSpacing-18, q.y+10
	q.y = head.bottom() + 6
	q.drawMessageArrow(a, from, head.x+2, head.middle())
	q.front = append(q.front, head.svgComponent())
	return head.x + 18, head.bottom()
}

func (q *sequenceLayout) drawMessageArrow(a arrow, from, to, y float64) {
	gap := barWidth/2 + 2.0
	a.labelAt = point{from + 14, y}
	a.backwards = to < from
	if a.backwards {
		gap, a.labelAt.x = -gap, from-14-a.labelWidth()
	}
	a.tip = point{to - gap, y}
	a.path = fmt.Sprintf("M%v L%v", point{from + gap*0.6, y}, a.tip)
	q.front = append(q.front, arrowShape(a))
}

func (q *sequenceLayout) drawLifeline(x, top, bottom float64) {
	q.lines = append(q.lines, lineShape(fmt.Sprintf("M%v V%s", point{x, top}, num(bottom))))
}
