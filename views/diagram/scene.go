package diagram

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

const (
	// pageWidth is the preferred maximum width of a diagram, in pixels.
	pageWidth = 1080
	margin    = 24
)

// scene is a finished layout. Its shapes are in reading order, which is also
// the order of keyboard focus and of painting.
type scene struct {
	title  string
	w, h   float64
	shapes []templ.Component
}

func (s *scene) addShapes(shapes ...templ.Component) { s.shapes = append(s.shapes, shapes...) }

// growToContain enlarges the scene so that it contains a rectangle.
func (s *scene) growToContain(r rect) {
	s.w, s.h = max(s.w, r.right()+margin), max(s.h, r.bottom()+margin)
}

type point struct{ x, y float64 }

func (p point) String() string { return num(p.x) + " " + num(p.y) }

type rect struct{ x, y, w, h float64 }

func (r rect) right() float64 { return r.x + r.w }

func (r rect) bottom() float64 { return r.y + r.h }

func (r rect) middle() float64 { return r.y + r.h/2 }

func num(f float64) string { return strconv.FormatFloat(math.Round(f*10)/10, 'f', -1, 64) }

// baseline returns where a text of a class must stand so that its middle is at y.
func baseline(y float64, class string) float64 {
	const belowMiddle = 0.35 // of the font's size
	switch first, _, _ := strings.Cut(class, " "); first {
	case "dg-name":
		return y + belowMiddle*nameSize
	case "dg-number":
		return y + belowMiddle*numberSize
	}
	return y + belowMiddle*noteSize
}

// link is a shape's address and its tooltip. Screen readers use the tooltip as the shape's name.
type link struct{ href, title string }

// tag is a short text with a link. If the tag has a width, a rounded background is drawn behind the text.
type tag struct {
	link
	rect
	text string
}

// arrow is a line with a head, a number and a label.
type arrow struct {
	link
	class, path string
	// tip is the point where the line ends. The head points left if backwards is set.
	tip       point
	backwards bool
	blocked   bool
	order     int
	label     string
	// labelAt is the point on the line above which the label starts.
	labelAt point
	// from and to identify the two nodes, so that a script can highlight the arrow together with them.
	from, to string
}

const orderWidth = 18

func (v *view) newArrow(edge *flow.Arrow) arrow {
	a := arrow{
		link:  link{v.edgeLink(edge), v.edgeTooltip(edge)},
		class: "dg-" + string(edge.Evidence.Type) + " dg-" + string(edge.Evidence.State),
		order: edge.Order, label: v.edgeLabel(edge), blocked: edge.Evidence.State == model.Blocked,
		from: itemKeyOfNode(v.nodes[edge.From]), to: itemKeyOfNode(v.nodes[edge.To]),
	}
	switch {
	case v.touchesSummaryNode(edge):
		a.class, a.blocked = "dg-rest", false
	case edge.Count > 1:
		a.class, a.blocked = "dg-sum", false
	case isPossibleCall(edge):
		a.class = "dg-doubtful dg-" + string(edge.Evidence.State)
	}
	return a
}

// itemKeyLength is how much of the hash at the end of an item's id tells the items of one diagram apart.
const itemKeyLength = 8

// itemKeyOfNode returns a key that is the same for all the nodes that stand for one item.
func itemKeyOfNode(node *flow.Node) string {
	if node.Type == flow.ItemNode && node.Item != "" {
		return node.Item[max(0, len(node.Item)-itemKeyLength):]
	}
	return oneLine(node.ID, sentenceLimit)
}

func (a arrow) labelWidth() float64 { return a.textOffset() + textWidth(a.label, noteSize) }

func (a arrow) textOffset() float64 {
	if a.order > 0 {
		return orderWidth + 2
	}
	return 0
}

// head returns the SVG path of the arrow's head: a chevron, or a bar for a blocked call.
func (a arrow) head() string {
	back := -5.0
	if a.backwards {
		back = 5
	}
	if a.blocked {
		return fmt.Sprintf("M%v v12", point{a.tip.x, a.tip.y - 6})
	}
	return fmt.Sprintf("M%v L%v L%v", point{a.tip.x + back, a.tip.y - 4}, a.tip, point{a.tip.x + back, a.tip.y + 4})
}

// svgCurvePath returns an SVG path through the points, made of curves that start and end horizontally.
func svgCurvePath(points ...point) string {
	path := "M" + points[0].String()
	for i, to := range points[1:] {
		from := points[i]
		if half := (from.x + to.x) / 2; from.y == to.y {
			path += "H" + num(to.x)
		} else {
			path += "C" + point{half, from.y}.String() + " " + point{half, to.y}.String() + " " + to.String()
		}
	}
	return path
}
