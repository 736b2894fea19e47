package diagram

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// maxJoins is the most arrows in a flow that may lead to a node which already has an incoming arrow. With more, the node is drawn again
// for each, which is easier to read than crossing lines.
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
	branches []*branch
}

// branch is an arrow between neighbouring columns.
type branch struct {
	arrow
	near     *columnNode
	nearCard *card
	far      *columnNode
}

// tree arranges a flow in columns, by distance from the root. An arrow that would go backwards or stay in its column ends at a small card
// that repeats the target's name. That way cycles end, and no line crosses a column.
type tree struct {
	*view
	// units holds the nodes of all columns, in depth-first order.
	units    []*columnNode
	branches []*branch
	placed   map[string]*columnNode
	join     bool
}

func newTree(v *view) *tree {
	t := &tree{view: v, placed: map[string]*columnNode{}}
	joins := len(v.Edges) - (len(v.Nodes) - 1)
	t.join = joins <= maxJoins
	t.grow(v.root)
	return t
}

func (t *tree) newUnit(head card, column int) *columnNode {
	u := &columnNode{head: &head, column: column}
	t.units = append(t.units, u)
	return u
}

func (t *tree) grow(node *flow.Node) *columnNode {
	u := t.newUnit(t.newCard(node), node.Distance)
	t.placed[node.ID] = u
	for _, edge := range t.in[node.ID] {
		t.branch(u, u.head, edge, t.nodes[edge.From], u.column-1)
	}
	var held []*flow.Arrow
	for _, edge := range t.out[node.ID] {
		if t.isEmbedded(edge) {
			held = append(held, edge)
		} else {
			t.branch(u, u.head, edge, t.nodes[edge.To], u.column+1)
		}
	}
	for _, preload := range held {
		chip := t.preloadChip(preload)
		u.preloads = append(u.preloads, &chip)
		for _, edge := range t.out[preload.To] {
			t.branch(u, &chip, edge, t.nodes[edge.To], u.column+1)
		}
	}
	if len(held) > 0 {
		u.caption = tag{link: link{t.edgeLink(held[0]), t.edgeTitle(held[0])}, text: verbs[model.Preload]}
	}
	return u
}

func (t *tree) preloadChip(preload *flow.Arrow) card {
	chip := t.newChip(t.nodes[preload.To], "")
	if why := edgeProblem(&preload.Evidence); why != "" && !t.isSummary(preload) {
		chip.note = string(preload.Evidence.State)
		chip.class += " dg-" + chip.note
		chip.title += "\n" + why
		if chip.href == "" {
			chip.href = t.edgeLink(preload)
		}
	}
	return chip
}

func (t *tree) branch(near *columnNode, nearCard *card, edge *flow.Arrow, node *flow.Node, column int) {
	b := &branch{arrow: t.newArrow(edge), near: near, nearCard: nearCard}
	t.branches = append(t.branches, b)
	switch placed := t.placed[node.ID]; {
	case node.Distance == column && placed == nil && (edge.Evidence.Type != model.Mention || !t.hasFurtherEdges(node)):
		b.far = t.grow(node)
	case node.Distance == column && t.join && placed != nil:
		b.far = placed
	default:
		b.far = t.newUnit(t.repeatChip(node, edge.Cycle), column)
	}
	b.far.branches = append(b.far.branches, b)
}

// hasFurtherEdges reports whether more arrows continue from a node. Such a node is drawn in full where it is called, not where it is only
// mentioned.
func (t *tree) hasFurtherEdges(node *flow.Node) bool {
	return len(t.out[node.ID])+len(t.in[node.ID]) > 0
}

// repeatChip returns a small card with only the name of a node that is drawn in full elsewhere.
func (v *view) repeatChip(node *flow.Node, cycle bool) card {
	chip := v.newChip(node, "")
	chip.class, chip.moreTag = "dg-repeat "+kindClass(node.Kind), tag{}
	chip.title = "Also drawn elsewhere: " + chip.title
	if cycle {
		chip.icon = icons["cycle"]
	}
	return chip
}
