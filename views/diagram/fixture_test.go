package diagram

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

var testLinks = Links{
	Item:     func(id string) string { return "/item/" + id },
	Evidence: func(e model.Edge) string { return fmt.Sprintf("/item/%s#L%d", e.From, e.Line) },
	Flow: func(id string, o flow.Options) string {
		return fmt.Sprintf("/flows/%s?direction=%s&breadth=%d", id, o.Direction, o.Breadth)
	},
	Map: func(open []string) string { return "/map?open=" + strings.Join(open, ",") },
}

// sketch builds a flow, one arrow at a time.
type sketch struct{ flow.Flow }

func newSketch(root string, kind model.Kind) *sketch {
	s := &sketch{flow.Flow{Root: root, Title: root, Options: flow.Options{Depth: 2, Direction: flow.Both, Breadth: 12}}}
	s.node(root, kind)
	return s
}

// node finds a node, or adds it.
func (s *sketch) node(id string, kind model.Kind) (node *flow.Node, added bool) {
	for i := range s.Nodes {
		if s.Nodes[i].ID == id {
			return &s.Nodes[i], false
		}
	}
	s.Nodes = append(s.Nodes, flow.Node{ID: id, Item: id, Name: id, Type: flow.ItemNode, Kind: kind, Separate: kind == model.Agent})
	return &s.Nodes[len(s.Nodes)-1], true
}

func (s *sketch) call(from string, t model.EdgeType, to string) *flow.Arrow {
	kind, order := model.Skill, 1
	if t == model.Dispatch {
		kind = model.Agent
	}
	for _, edge := range s.Edges {
		if edge.From == from && edge.Order > 0 {
			order++
		}
	}
	caller, newCaller := s.node(from, model.Command)
	distance := caller.Distance
	switch callee, newCallee := s.node(to, kind); {
	case newCaller:
		caller.Distance = callee.Distance - 1
	case t == model.Preload:
		callee.Distance, callee.Inside, order = distance, from, 0
	case newCallee:
		callee.Distance = distance + 1
	}
	s.Edges = append(s.Edges, flow.Arrow{From: from, To: to, Order: order, Evidence: model.Edge{
		From: from, To: to, Target: to, Type: t, State: model.Resolved, Declared: t == model.Preload,
		Path: from + ".md", Line: len(s.Edges) + 1, Sentence: "Use " + to + ".",
	}})
	return &s.Edges[len(s.Edges)-1]
}

func classic() *sketch {
	s := newSketch("craft", model.Command)
	s.call("craft", model.Dispatch, "notes")
	s.call("craft", model.Invoke, "format")
	s.call("notes", model.Preload, "reader")
	return s
}

// forty has 40 nodes, some of them shared and one in a cycle.
func forty() *sketch {
	s := newSketch("lead", model.Command)
	for a := range 8 {
		s.call("lead", model.Dispatch, fmt.Sprint("agent-", a))
	}
	for n := range 31 {
		t := model.Invoke
		if n%5 == 0 {
			t = model.Preload
		}
		s.call(fmt.Sprint("agent-", n%7), t, fmt.Sprint("skill-", n))
	}
	s.call("agent-1", model.Invoke, "skill-2")
	s.call("agent-2", model.Invoke, "lead").Cycle = true
	return s
}

func render(t testing.TB, c templ.Component) string {
	t.Helper()
	var b strings.Builder
	if err := c.Render(context.Background(), &b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func page(t *testing.T, c templ.Component) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(render(t, c)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func boxOf(t *testing.T, s *goquery.Selection) rect {
	t.Helper()
	attr := func(name string) float64 {
		f, err := strconv.ParseFloat(s.AttrOr(name, ""), 64)
		if err != nil {
			t.Fatalf("%s of the box: %v", name, err)
		}
		return f
	}
	return rect{attr("x"), attr("y"), attr("width"), attr("height")}
}

func cardOf(t *testing.T, doc *goquery.Document, id string) rect {
	t.Helper()
	return boxOf(t, doc.Find(`[data-node="`+id+`"]:not(.dg-repeat) .dg-box`))
}

func (r rect) holds(o rect) bool {
	return r.x <= o.x && r.y <= o.y && o.right() <= r.right() && o.bottom() <= r.bottom()
}

func wantTexts(t *testing.T, s *goquery.Selection, want string) {
	t.Helper()
	texts := s.Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
	if got := strings.Join(texts, "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantLinks(t *testing.T, doc *goquery.Document, hrefs ...string) {
	t.Helper()
	for _, href := range hrefs {
		if doc.Find(`a[href="`+href+`"]`).Length() == 0 {
			t.Errorf("no link to %s", href)
		}
	}
}

// wantTidy checks that every card is in the picture and clear of the others.
func wantTidy(t *testing.T, doc *goquery.Document) {
	t.Helper()
	whole := boxOf(t, doc.Find("svg").SetAttr("x", "0").SetAttr("y", "0"))
	var boxes []rect
	for _, s := range doc.Find(".dg-box").EachIter() {
		box := boxOf(t, s)
		if !whole.holds(box) {
			t.Errorf("%v is outside %v", box, whole)
		}
		for _, o := range boxes {
			if box.x < o.right() && o.x < box.right() && box.y < o.bottom() && o.y < box.bottom() {
				t.Errorf("%v overlaps %v", box, o)
			}
		}
		boxes = append(boxes, box)
	}
}
