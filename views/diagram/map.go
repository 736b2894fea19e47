package diagram

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// The measures of a map, in pixels.
const (
	gridGap    = 8
	sectionGap = 20
	panelPad   = 16
)

// Connected nodes are drawn above an open group only if there are at most maxConnectedAbove of them.
const maxConnectedAbove = 4

func layOutMap(v *view) (*scene, error) {
	s := &scene{title: "Map of " + oneLine(v.Title, nameLimit), w: 2 * margin, h: 2 * margin}
	_, err := v.drawGroupContents(s, "", rect{margin, margin, pageWidth, 0})
	return s, err
}

// drawGroupContents draws the contents of a group, starting at the top of area: first the connected nodes and the open groups, then the
// other nodes in a grid. It returns the area, enlarged to hold them.
func (v *view) drawGroupContents(s *scene, group string, area rect) (rect, error) {
	clusters, loose := v.findConnectedComponents(v.inside[group])
	used := rect{area.x, area.y, area.w, -sectionGap}
	take := func(r rect) {
		used.w, used.h = max(used.w, r.right()-used.x), max(used.h, r.bottom()-used.y)
		s.growToContain(r)
	}
	below := func() rect { return rect{area.x, used.bottom() + sectionGap, area.w, 0} }

	joined := func() error {
		at := below()
		for _, nodes := range clusters {
			c, err := v.layOutComponent(nodes)
			if err != nil {
				return err
			}
			if at.x > area.x && at.x+c.w > area.right() {
				at = below()
			}
			c.addToScene(s, point{at.x, at.y})
			take(rect{at.x, at.y, c.w, c.h})
			at.x += c.w + 2*sectionGap
		}
		return nil
	}
	opened := func() error {
		for _, node := range v.inside[group] {
			if node.Open {
				panel, err := v.drawOpenGroup(s, node, below())
				if err != nil {
					return err
				}
				take(panel)
			}
		}
		return nil
	}
	// The group that the reader just opened must be visible, so it comes first unless there are only a few connected nodes.
	first, second := opened, joined
	if len(v.inside[group])-len(loose) <= maxConnectedAbove {
		first, second = joined, opened
	}
	if err := errors.Join(first(), second()); err != nil {
		return used, err
	}
	if len(loose) > 0 {
		take(v.drawCardGrid(s, loose, below()))
	}
	return used, nil
}

// findConnectedComponents returns the connected components among the nodes, the largest first, and the nodes that have no edge and are not
// open groups.
func (v *view) findConnectedComponents(nodes []*flow.Node) (clusters [][]*flow.Node, loose []*flow.Node) {
	neighbours := map[string][]*flow.Node{}
	for _, node := range nodes {
		for _, edge := range v.out[node.ID] {
			neighbours[edge.From] = append(neighbours[edge.From], v.nodes[edge.To])
			neighbours[edge.To] = append(neighbours[edge.To], node)
		}
	}
	seen := map[*flow.Node]bool{}
	for _, node := range nodes {
		if len(neighbours[node.ID]) == 0 && !node.Open {
			loose = append(loose, node)
		}
		if len(neighbours[node.ID]) == 0 || seen[node] {
			continue
		}
		seen[node] = true
		cluster := []*flow.Node{node}
		for i := 0; i < len(cluster); i++ {
			for _, next := range neighbours[cluster[i].ID] {
				if !seen[next] {
					seen[next], cluster = true, append(cluster, next)
				}
			}
		}
		clusters = append(clusters, cluster)
	}
	slices.SortStableFunc(clusters, func(a, b []*flow.Node) int { return len(b) - len(a) })
	return clusters, loose
}

func (v *view) newMapCard(node *flow.Node) card {
	if node.Type != flow.GroupNode {
		chip := v.newCompactCard(node, "")
		switch parent := v.nodes[node.Inside]; {
		case !node.Status.Usable():
			chip.note = string(node.Status)
		case !node.Kind.Callable() && node.Kind != model.Instructions && (parent == nil || len(parent.Kinds) > 1):
			chip.note = display.Kind(node.Kind)
		}
		// Inside a plugin's box, the plugin's prefix is redundant.
		for group := v.nodes[node.Inside]; group != nil; group = v.nodes[group.Inside] {
			if rest, ok := strings.CutPrefix(node.Name, group.Name+":"); ok {
				chip.name = oneLine(rest, nameLimit)
			}
		}
		return chip
	}
	c := v.newCard(node)
	if node.Kind == "" {
		c.note, c.kindCounts = node.Detail, countsByKind(node.Kinds)
	}
	if node.Open {
		c.class += " dg-root"
	}
	return c
}

func (v *view) drawOpenGroup(s *scene, group *flow.Node, area rect) (rect, error) {
	head := v.newCompactCard(group, "")
	head.class += " dg-bare"
	head.note = truncateToWidth(nodeNote(group), noteSize, area.w/2)
	head.resize(min(head.naturalWidth(), area.w-120))
	head.x, head.y = area.x+6, area.y+8

	// The frame must be drawn behind its contents, but its size depends on them, so its place in the list is reserved now.
	frame := len(s.shapes)
	s.addShapes(nil, head.svgComponent())
	if href := v.itemLink(group.Item); href != "" {
		s.addShapes(tagShape(tag{
			link{href, "Plugin page of " + head.name}, rect{area.right() - panelPad - 84, head.y + 5, 84, 20}, "Plugin page",
		}))
	}
	content, err := v.drawGroupContents(s, group.ID, rect{area.x + panelPad, head.bottom() + 8, area.w - 2*panelPad, 0})
	area.w, area.h = content.w+2*panelPad, content.bottom()+panelPad-area.y
	s.shapes[frame] = panelShape(area, "dg-panel")
	return area, err
}

// drawCardGrid draws cards in rows. It picks the number of columns so that nine in ten of the names fit.
func (v *view) drawCardGrid(s *scene, nodes []*flow.Node, area rect) rect {
	cards, widths := make([]card, len(nodes)), make([]float64, len(nodes))
	for i, node := range nodes {
		cards[i] = v.newMapCard(node)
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
			s.addShapes(c.svgComponent())
		}
		y += h + gridGap
	}
	area.h = y - gridGap - area.y
	return area
}
