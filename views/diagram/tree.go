package diagram

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// maxJoins is how many arrows may cross over to a node that has one already.
// With more, repeating the name is easier to read than the crossing lines.
const maxJoins = 4

// columnNode is what stands in a column: a card, with its preloaded skills below it.
type columnNode struct {
	box      rect
	column   int
	head     *card
	preloads []*card
	// caption stands between the head and the held cards.
	caption tag
	// branches are the arrows between the unit and the columns nearer the root.
	branches []*branch
}

// branch is an arrow between neighbouring columns.
type branch struct {
	arrow
	near     *columnNode
	nearCard *card
	far      *columnNode
}

// tree unfolds a flow into columns by distance. An arrow that would go back or
// sideways ends in a chip that repeats its target's name, so that cycles end
// and lines never pass through a column.
type tree struct {
	*view
	// units are in depth-first order.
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

// hasFurtherEdges reports whether arrows go on from a node. They belong behind a call of
// it, and not behind a mention.
func (t *tree) hasFurtherEdges(node *flow.Node) bool {
	return len(t.out[node.ID])+len(t.in[node.ID]) > 0
}

// repeatChip names a node that is drawn in full somewhere else.
func (v *view) repeatChip(node *flow.Node, cycle bool) card {
	chip := v.newChip(node, "")
	chip.class, chip.moreTag = "dg-repeat "+kindClass(node.Kind), tag{}
	chip.title = "Also drawn elsewhere: " + chip.title
	if cycle {
		chip.icon = icons["cycle"]
	}
	return chip
}
