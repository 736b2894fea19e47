package diagram

import (
	"math"
	"slices"

	"github.com/d2lang/dagro"

	"github.com/skillatlas/skillatlas/index/model"
)

// The measures of a map, in pixels.
const (
	gridGap    = 8
	sectionGap = 20
	panelPad   = 16
)

func mapScene(v *view) (*scene, error) {
	s := &scene{title: "Map of " + plain(v.Title, nameLimit), w: 2 * margin, h: 2 * margin}
	_, err := v.fill(s, "", rect{margin, margin, pageWidth, 0})
	return s, err
}

// fill draws the content of a group from the top of an area: first the parts
// that arrows join, then the open groups, then the rest in a grid. It returns
// the area, grown to hold them.
func (v *view) fill(s *scene, group string, area rect) (rect, error) {
	clusters, loose := v.clusters(v.inside[group])
	used := rect{area.x, area.y, area.w, -sectionGap}
	take := func(r rect) {
		used.w, used.h = max(used.w, r.right()-used.x), max(used.h, r.bottom()-used.y)
		s.cover(r)
	}
	below := func() rect { return rect{area.x, used.bottom() + sectionGap, area.w, 0} }

	at := below()
	for _, nodes := range clusters {
		c, err := v.newCluster(nodes)
		if err != nil {
			return used, err
		}
		if at.x > area.x && at.x+c.w > area.right() {
			at = below()
		}
		c.draw(s, point{at.x, at.y})
		take(rect{at.x, at.y, c.w, c.h})
		at.x += c.w + 2*sectionGap
	}
	for _, node := range v.inside[group] {
		if node.Open {
			panel, err := v.panel(s, node, below())
			if err != nil {
				return used, err
			}
			take(panel)
		}
	}
	if len(loose) > 0 {
		take(v.grid(s, loose, below()))
	}
	return used, nil
}

// clusters parts nodes into those that arrows join, the largest first, and the
// closed ones that stand alone.
func (v *view) clusters(nodes []*model.FlowNode) (clusters [][]*model.FlowNode, loose []*model.FlowNode) {
	neighbours := map[string][]*model.FlowNode{}
	for _, node := range nodes {
		for _, edge := range v.out[node.ID] {
			neighbours[edge.From] = append(neighbours[edge.From], v.nodes[edge.To])
			neighbours[edge.To] = append(neighbours[edge.To], node)
		}
	}
	seen := map[*model.FlowNode]bool{}
	for _, node := range nodes {
		if len(neighbours[node.ID]) == 0 && !node.Open {
			loose = append(loose, node)
		}
		if len(neighbours[node.ID]) == 0 || seen[node] {
			continue
		}
		seen[node] = true
		cluster := []*model.FlowNode{node}
		for i := 0; i < len(cluster); i++ {
			for _, next := range neighbours[cluster[i].ID] {
				if !seen[next] {
					seen[next], cluster = true, append(cluster, next)
				}
			}
		}
		clusters = append(clusters, cluster)
	}
	slices.SortStableFunc(clusters, func(a, b []*model.FlowNode) int { return len(b) - len(a) })
	return clusters, loose
}

func (v *view) mapCard(node *model.FlowNode) card {
	if node.Type != model.GroupNode {
		return v.newChip(node, "")
	}
	c := v.newCard(node)
	if node.Open {
		c.class += " dg-root"
	}
	return c
}

func (v *view) panel(s *scene, group *model.FlowNode, area rect) (rect, error) {
	head := v.newChip(group, "")
	head.class += " dg-bare"
	head.note = shorten(nodeNote(group), noteSize, area.w/2)
	head.resize(min(head.naturalWidth(), area.w-120))
	head.x, head.y = area.x+6, area.y+8

	// The frame is painted first, but its size is known last.
	frame := len(s.shapes)
	s.add(nil, head.shape())
	if href := v.itemLink(group.Item); href != "" {
		s.add(tagShape(tag{link{href, "Plugin page of " + head.name}, rect{area.right() - panelPad - 84, head.y + 5, 84, 20}, "Plugin page"}))
	}
	content, err := v.fill(s, group.ID, rect{area.x + panelPad, head.bottom() + 8, area.w - 2*panelPad, 0})
	area.w, area.h = content.w+2*panelPad, content.bottom()+panelPad-area.y
	s.shapes[frame] = panelShape(area, "dg-panel")
	return area, err
}

// grid sets cards in rows, in as many columns as suit most of their names.
func (v *view) grid(s *scene, nodes []*model.FlowNode, area rect) rect {
	cards, widths := make([]card, len(nodes)), make([]float64, len(nodes))
	for i, node := range nodes {
		cards[i] = v.mapCard(node)
		widths[i] = cards[i].naturalWidth()
	}
	slices.Sort(widths)
	columns := max(4, min(6, int((area.w+gridGap)/(widths[len(widths)*9/10]+gridGap))))
	w := math.Floor((area.w+gridGap)/float64(columns)) - gridGap
	y := area.y
	for row := range slices.Chunk(cards, columns) {
		var h float64
		for i := range row {
			row[i].resize(w)
			h = max(h, row[i].h)
		}
		for i, c := range row {
			c.rect = rect{area.x + float64(i)*(w+gridGap), y, w, h}
			s.add(c.shape())
		}
		y += h + gridGap
	}
	area.h = y - gridGap - area.y
	return area
}

// cluster is a set of joined parts, laid out from the origin.
type cluster struct {
	w, h   float64
	cards  []card
	arrows []arrow
	joints []joint
}

func (v *view) newCluster(nodes []*model.FlowNode) (*cluster, error) {
	c := &cluster{cards: make([]card, len(nodes))}
	boxes := make([]*rect, len(nodes))
	for i, node := range nodes {
		c.cards[i] = v.mapCard(node)
		c.cards[i].resize(min(c.cards[i].naturalWidth(), cardWidth))
		boxes[i] = &c.cards[i].rect
		for _, edge := range v.out[node.ID] {
			a := v.newArrow(edge)
			c.arrows = append(c.arrows, a)
			c.joints = append(c.joints, joint{from: i, to: slices.Index(nodes, v.nodes[edge.To]), label: a.labelWidth()})
		}
	}
	if err := arrange(boxes, c.joints, dagro.Attrs{"nodesep": 10, "edgesep": 8, "ranksep": 64}); err != nil {
		return nil, err
	}
	for _, box := range boxes {
		c.w, c.h = max(c.w, box.right()), max(c.h, box.bottom())
	}
	for _, j := range c.joints {
		c.h = max(c.h, j.labelAt.y+8)
	}
	return c, nil
}

func (c *cluster) draw(s *scene, origin point) {
	for i := range c.cards {
		c.cards[i].x += origin.x
		c.cards[i].y += origin.y
	}
	for i, j := range c.joints {
		a, from, to := c.arrows[i], c.cards[j.from], c.cards[j.to]
		start, end, way := point{from.right(), from.middle()}, point{to.x - 3, to.middle()}, 1.0
		// An arrow against the stream runs lower, clear of those along it.
		if a.backwards = to.x < from.x; a.backwards {
			start, end, way = point{from.x, from.middle() + 9}, point{to.right() + 3, to.middle() + 9}, -1
		}
		points := []point{start}
		for _, p := range j.route {
			level := 12.0
			if p.x == j.labelAt.x {
				level = j.label / 2
			}
			points = append(points, point{origin.x + p.x - way*level, origin.y + p.y}, point{origin.x + p.x + way*level, origin.y + p.y})
		}
		a.path, a.tip = curve(append(points, point{end.x - way*6, end.y}, end)...), end
		a.labelAt = point{origin.x + j.labelAt.x - j.label/2, origin.y + j.labelAt.y}
		s.add(arrowShape(a))
	}
	for _, card := range c.cards {
		s.add(card.shape())
	}
}
