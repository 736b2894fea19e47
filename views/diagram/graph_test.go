package diagram

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

func TestGraphBoxesAnAgentWithItsSkills(t *testing.T) {
	doc := page(t, Graph(classic().Flow, testLinks))
	context := boxOf(t, doc.Find(".dg-context"))
	if !context.holds(cardOf(t, doc, "notes")) || !context.holds(cardOf(t, doc, "reader")) || context.holds(cardOf(t, doc, "format")) {
		t.Error("the box must hold the agent and its preloaded skill, and no more")
	}
	if cardOf(t, doc, "craft").right() >= context.x {
		t.Error("the command is not left of the agent")
	}
	wantTexts(t, doc.Find(".dg-arrow text"), "1|dispatches|2|invokes")
	wantLinks(t, doc, "/item/craft", "/item/reader", "/item/craft#L1", "/item/craft#L2", "/item/notes#L3")
	if doc.Find("a a, a:not(:has(title)), [style], style, script, [role=img]").Length() > 0 {
		t.Error("found a nested or nameless link, or what the page's policy forbids")
	}
}

func TestCardsLeaveOutThePluginOfTheFirst(t *testing.T) {
	s := newSketch("kit:ship", model.Skill)
	s.call("kit:ship", model.Dispatch, "kit:critic")
	s.call("kit:ship", model.Dispatch, "other:critic")
	doc := page(t, Graph(s.Flow, testLinks))
	wantTexts(t, doc.Find(".dg-name"), "kit:ship|critic|other:critic")
}

func TestARowOfARoutingTableIsAChoice(t *testing.T) {
	s := newSketch("ship", model.Skill)
	s.call("ship", model.Dispatch, "critic").Choice = true
	s.call("ship", model.Dispatch, "scribe")
	wantTexts(t, page(t, Graph(s.Flow, testLinks)).Find(".dg-arrow text"), "1|dispatches · one case|2|dispatches")
}

func TestGraphKeepsCallsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 25 {
		s := newSketch("n0", model.Command)
		for n := 1; n < 3+random.IntN(120); n++ {
			near, far := s.Nodes[random.IntN(min(n, 9))], fmt.Sprint("n", n)
			if near.Distance < 0 || near.Distance == 0 && n%3 == 0 {
				s.call(far, model.Invoke, near.ID)
			} else {
				s.call(near.ID, model.Dispatch, far)
			}
		}
		doc := page(t, Graph(s.Flow, testLinks))
		wantTidy(t, doc)
		last := map[string]float64{}
		for _, edge := range s.Edges {
			y := cardOf(t, doc, edge.To).y
			if y <= last[edge.From] {
				t.Fatalf("call %d of %s stands above the one before", edge.Order, edge.From)
			}
			if edge.Evidence.Type == model.Dispatch {
				last[edge.From] = y
			}
		}
	}
}

func TestGraphEndsACycle(t *testing.T) {
	doc := page(t, Graph(forty().Flow, testLinks))
	wantTidy(t, doc)
	wantTexts(t, doc.Find(".dg-repeat .dg-name"), "/lead")
	wantTexts(t, doc.Find(`.dg-arrow[data-to="lead"] .dg-note`), "invokes · cycle")
	if got := doc.Find(`.dg-arrow[data-to="skill-2"]`).Length(); got != 2 {
		t.Errorf("%d arrows reach the shared skill, want 2", got)
	}
}

func TestACallerThatIsNotFollowedStandsAmongTheCallers(t *testing.T) {
	for edge, depth := range map[model.EdgeType]int{model.Invoke: 1, model.Mention: 2} {
		s := newSketch("a", model.Skill)
		s.Options.Depth = depth
		s.call("a", edge, "b")
		s.call("b", model.Invoke, "a")
		doc := page(t, Graph(s.Flow, testLinks))
		if a := cardOf(t, doc, "a"); boxOf(t, doc.Find(".dg-repeat .dg-box")).x >= a.x || cardOf(t, doc, "b").x <= a.x {
			t.Errorf("%s: b must stand on both sides of a", edge)
		}
	}
}

func TestGraphShowsWhatFailsAndWhatIsLeftOut(t *testing.T) {
	s := classic()
	s.call("craft", model.Invoke, "manual").Evidence.State = model.Blocked
	s.call("notes", model.Preload, "raeder").Evidence.State = model.Missing
	s.Nodes[5].Type, s.Nodes[5].Item = flow.MissingNode, ""
	s.call("craft", model.Invoke, "and 37 more").Order = 0
	s.Nodes[6].Type, s.Nodes[6].Item, s.Nodes[6].Count = flow.MoreNode, "craft", 37
	s.Nodes[2].Beyond = 3

	doc := page(t, Graph(s.Flow, testLinks))
	wantTexts(t, doc.Find(".dg-arrow.dg-blocked .dg-note, .dg-card.dg-missing text"), "raeder|missing|invokes · blocked")
	wantLinks(t, doc, "/flows/craft?direction=both&breadth=49", "/flows/format?direction=out&breadth=0", "/item/notes#L5")
}

func testMap() flow.Flow {
	graph := flow.Flow{Title: "repo"}
	for i := range 91 {
		id := fmt.Sprint("plugin-", i)
		graph.Nodes = append(graph.Nodes, flow.Node{
			ID: id, Type: flow.GroupNode, Name: id, Detail: "plugin", Count: 3, Open: i == 1,
			Kinds: []flow.KindCount{{Kind: model.Skill, Count: 2}, {Kind: model.Agent, Count: 1}},
		})
	}
	for _, id := range []string{"a", "b", "c"} {
		graph.Nodes = append(graph.Nodes, flow.Node{
			ID: id, Item: id, Name: id, Type: flow.ItemNode, Kind: model.Skill, Inside: "plugin-1",
		})
	}
	for _, ends := range [][2]string{{"plugin-2", "plugin-3"}, {"plugin-3", "plugin-2"}, {"a", "b"}} {
		graph.Edges = append(graph.Edges, flow.Arrow{From: ends[0], To: ends[1], Count: 2, Evidence: model.Edge{Type: model.Invoke}})
	}
	return graph
}

func TestMapFitsThePageAndOpens(t *testing.T) {
	doc := page(t, Graph(testMap(), testLinks))
	wantTidy(t, doc)
	if w := boxOf(t, doc.Find("svg")).w; w > pageWidth+2*margin {
		t.Errorf("the map is %v wide", w)
	}
	if panel := boxOf(t, doc.Find(".dg-panel")); !panel.holds(cardOf(t, doc, "a")) || !panel.holds(cardOf(t, doc, "c")) {
		t.Error("the open group does not hold its items")
	}
	wantTexts(t, doc.Find(`[data-node="plugin-0"] a > *:not(rect, path)`), "Open plugin plugin-0: 2 skills, 1 agent|plugin-0|2|1|plugin")
	wantLinks(t, doc, "/map?open=", "/map?open=plugin-1,plugin-7", "/item/a")
}

func TestAFullMapMakesRoom(t *testing.T) {
	graph := testMap()
	graph.Nodes[7].Count = flow.MaxMapNodes
	wantLinks(t, page(t, Graph(graph, testLinks)), "/map?open=plugin-7")
}

func BenchmarkGraphOf40Nodes(b *testing.B) {
	graph := forty().Flow
	for b.Loop() {
		render(b, Graph(graph, testLinks))
	}
}
