package diagram

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// maxJoins is the most arrows in a diagram that may point to a node that already has an incoming arrow. Above this limit, such a node is
// drawn again for each arrow, which is easier to read than crossing lines.
const maxJoins = 4

// columnNode is one entry of a column: a card, with the skills that it preloads below it.
type columnNode struct {
	box      rect
	column   int
	head     *card
	preloads []*card
	// caption is the label between the main card and the preloaded skills.
	caption tag
	// branches are the arrows that connect this node to the column nearer the root.
	branches []*columnArrow
}

// columnArrow is an arrow between neighbouring columns.
type columnArrow struct {
	arrow
	near     *columnNode
	nearCard *card
	far      *columnNode
}

// columnLayout arranges a flow in columns, by distance from the root. An arrow that would go backwards or stay in its column ends at a
// small card that repeats the target's name. That way cycles end, and no line crosses a column.
type columnLayout struct {
	*view
	// units holds the nodes of all columns, in depth-first order.
	units    []*columnNode
	branches []*columnArrow
	placed   map[string]*columnNode
	join     bool
}

func newColumnLayout(v *view) *columnLayout {
	t := &columnLayout{view: v, placed: map[string]*columnNode{}}
	joins := len(v.Edges) - (len(v.Nodes) - 1)
	t.join = joins <= maxJoins
	t.addNodeAndNeighbours(v.root)
	return t
}

func (t *columnLayout) newColumnNode(head card, column int) *columnNode {
	u := &columnNode{head: &head, column: column}
	t.units = append(t.units, u)
	return u
}

func (t *columnLayout) addNodeAndNeighbours(node *flow.Node) *columnNode {
	u := t.newColumnNode(t.newCard(node), node.Distance)
	t.placed[node.ID] = u
	for _, edge := range t.in[node.ID] {
		t.addArrowToNode(u, u.head, edge, t.nodes[edge.From], u.column-1)
	}
	var held []*flow.Arrow
	for _, edge := range t.out[node.ID] {
		if t.isDrawnInsideSource(edge) {
			held = append(held, edge)
		} else {
			t.addArrowToNode(u, u.head, edge, t.nodes[edge.To], u.column+1)
		}
	}
	for _, preload := range held {
		chip := t.preloadedSkillCard(preload)
		u.preloads = append(u.preloads, &chip)
		for _, edge := range t.out[preload.To] {
			t.addArrowToNode(u, &chip, edge, t.nodes[edge.To], u.column+1)
		}
	}
	if len(held) > 0 {
		u.caption = tag{link: link{t.edgeLink(held[0]), t.edgeTooltip(held[0])}, text: verbs[model.Preload]}
	}
	return u
}

func (t *columnLayout) preloadedSkillCard(preload *flow.Arrow) card {
	chip := t.newCompactCard(t.nodes[preload.To], "")
	if why := edgeProblem(&preload.Evidence); why != "" && !t.touchesSummaryNode(preload) {
		chip.note = string(preload.Evidence.State)
		chip.class += " dg-" + chip.note
		chip.title += "\n" + why
		if chip.href == "" {
			chip.href = t.edgeLink(preload)
		}
	}
	return chip
}

func (t *columnLayout) addArrowToNode(near *columnNode, nearCard *card, edge *flow.Arrow, node *flow.Node, column int) {
	b := &columnArrow{arrow: t.newArrow(edge), near: near, nearCard: nearCard}
	t.branches = append(t.branches, b)
	switch placed := t.placed[node.ID]; {
	case node.Distance == column && placed == nil && (edge.Evidence.Type != model.Mention || !t.hasFurtherEdges(node)):
		b.far = t.addNodeAndNeighbours(node)
	case node.Distance == column && t.join && placed != nil:
		b.far = placed
	default:
		b.far = t.newColumnNode(t.repeatedNodeCard(node, edge.Cycle), column)
	}
	b.far.branches = append(b.far.branches, b)
}

// hasFurtherEdges reports whether more arrows continue from a node. Such a node is drawn in full where it is called, not where it is only
// mentioned.
func (t *columnLayout) hasFurtherEdges(node *flow.Node) bool {
	return len(t.out[node.ID])+len(t.in[node.ID]) > 0
}

// repeatedNodeCard returns a small card with only the name of a node that is drawn in full elsewhere.
func (v *view) repeatedNodeCard(node *flow.Node, cycle bool) card {
	chip := v.newCompactCard(node, "")
	chip.class, chip.moreTag = "dg-repeat "+kindClass(node.Kind), tag{}
	chip.title = "Also drawn elsewhere: " + chip.title
	if cycle {
		chip.icon = icons["cycle"]
	}
	return chip
}
