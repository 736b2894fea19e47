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

// The dimensions of a card (the box that shows one node), in pixels.
const (
	cardWidth  = 250 // at most
	textInset  = 34  // room for the icon
	cardPad    = 12
	lineHeight = 17
	chipHeight = 30
)

// card is the box of a node: an icon, a name, and a note below the name. A chip
// is a low card, with its note beside the name.
type card struct {
	link
	rect
	class, icon, identity string
	name, note            string
	chip                  bool
	lines                 []string
	// kindCounts says how many items of each kind a group holds.
	kindCounts []kindCount
	// moreTag is the "+3" at the card's right end, which counts the neighbours that are not drawn.
	moreTag tag
}

// kindCount is the icon of a kind with a number beside it. offset is its distance in pixels from the start of its row.
type kindCount struct {
	icon, class, text string
	offset, w         float64
}

// countsByKind returns one count each for commands, agents and skills, and one for all other kinds together.
func countsByKind(kinds []flow.KindCount) (row []kindCount) {
	offset, others := 0.0, 0
	add := func(icon string, kind model.Kind, count int) {
		t := kindCount{icon: icons[icon], class: kindClass(kind), text: strconv.Itoa(count), offset: offset}
		t.w = 20 + textWidth(t.text, noteSize)
		row, offset = append(row, t), offset+t.w
	}
	for _, k := range kinds {
		if k.Kind.Callable() {
			add(string(k.Kind), k.Kind, k.Count)
		} else {
			others += k.Count
		}
	}
	if others > 0 {
		add("other", "", others)
	}
	return row
}

func (c *card) kindCountsWidth() (w float64) {
	for _, t := range c.kindCounts {
		w += t.w
	}
	return w
}

func (v *view) newCard(node *flow.Node) card {
	c := card{
		link: link{v.nodeLink(node), nodeTooltip(node)}, identity: itemKeyOfNode(node),
		name: nodeName(node), note: nodeNote(node), chip: node.Type == flow.MoreNode,
		class: "dg-" + string(node.Type) + " " + kindClass(node.Kind), icon: iconOf(node),
	}
	if node.Separate {
		c.class += " dg-separate"
	}
	if v.Focus == "" && node == v.root || v.Focus != "" && node.Item == v.Focus {
		c.class += " dg-root"
	}
	if node != v.root && v.root != nil && node.Type == flow.ItemNode && node.Kind != model.Command {
		// The root's card already shows the plugin's prefix, so the other cards leave it out.
		if prefix, _, ok := strings.Cut(v.root.Name, ":"); ok {
			c.name = strings.TrimPrefix(c.name, prefix+":")
		}
	}
	if node.Beyond > 0 && node.Type == flow.ItemNode {
		text := fmt.Sprintf("+%d", node.Beyond)
		c.moreTag = tag{
			link: link{v.focusLink(node, 0), fmt.Sprintf("%d more not drawn: show the flow of %s", node.Beyond, c.name)},
			rect: rect{w: math.Ceil(textWidth(text, noteSize)) + 12, h: 20}, text: text,
		}
	}
	return c
}

func (v *view) newCompactCard(node *flow.Node, note string) card {
	c := v.newCard(node)
	c.chip, c.note = true, note
	return c
}

func kindClass(kind model.Kind) string {
	if kind.Callable() {
		return "dg-" + string(kind)
	}
	return "dg-other"
}

// rightPadding is the width that a card needs to the right of its name.
func (c *card) rightPadding() float64 {
	w := c.moreTag.w
	if c.chip && c.note != "" {
		w += textWidth(c.note, noteSize) + 8
	}
	return w + cardPad
}

// naturalWidth returns the smallest card width at which the card's text is neither wrapped nor truncated.
func (c *card) naturalWidth() float64 {
	w := textWidth(c.name, nameSize)
	if !c.chip {
		w = max(w, textWidth(c.note, noteSize)+c.kindCountsWidth())
	}
	return math.Ceil(textInset + w + c.rightPadding())
}

// resize sets the card's width, wraps the card's text to that width, and sets the card's height to fit the text.
func (c *card) resize(w float64) {
	room := w - textInset - c.rightPadding()
	c.w, c.lines = w, wrapToTwoLines(c.name, room)
	c.h = chipHeight + lineHeight*float64(len(c.lines)-1)
	if c.chip {
		return
	}
	if c.kindCounts != nil && textWidth(c.note, noteSize)+c.kindCountsWidth() > room {
		c.note = ""
	}
	c.h, c.note = c.h+18, truncateToWidth(c.note, noteSize, room)
}

// firstLine returns the y coordinate of the middle of the name's first line.
func (c card) firstLine() float64 {
	lines := float64(len(c.lines) - 1)
	if !c.chip {
		lines += 0.95
	}
	return c.middle() - lines*lineHeight/2
}

func (c card) noteLine() float64 { return c.firstLine() + float64(len(c.lines))*lineHeight }

func (c card) svgComponent() templ.Component {
	c.moreTag.x, c.moreTag.y = c.right()-c.moreTag.w-6, c.middle()-c.moreTag.h/2
	return cardShape(c)
}

// icons maps each icon's name to its SVG path, drawn on a grid of 16 by 16.
var icons = map[string]string{
	"command": "M3 4l4 4-4 4M9 12h4",
	"agent":   "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 13.5c.3-2.4 2.3-3.5 5-3.5s4.7 1.1 5 3.5",
	"skill":   "M8 2l1.6 4.4L14 8l-4.4 1.6L8 14l-1.6-4.4L2 8l4.4-1.6z",
	"user":    "M2.5 3.5h11v7.5H7l-3 2.5V11H2.5z",
	"other":   "M4 2.5h5l3 3v8H4zM9 2.5v3h3",
	"missing": "M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.7 8 9.1 8 10M8 12.7v.1",
	"more":    "M8 4v8M4 8h8",
	"closed":  "M6 4l4 4-4 4",
	"open":    "M4 6l4 4 4-4",
	"cycle":   "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
}

func iconOf(node *flow.Node) string {
	switch {
	case node.Open:
		return icons["open"]
	case node.Type == flow.GroupNode:
		return icons["closed"]
	case node.Type == flow.MissingNode || node.Type == flow.MoreNode:
		return icons[string(node.Type)]
	case node.Kind.Callable():
		return icons[string(node.Kind)]
	}
	return icons["other"]
}
