package diagram

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

func TestSequenceOfTheClassicFlow(t *testing.T) {
	doc := page(t, Sequence(classic().Flow, testLinks))
	wantTidy(t, doc)
	wantTexts(t, doc.Find(".dg-name"), "User|/craft|notes|reader|format")
	wantTexts(t, doc.Find(".dg-arrow .dg-note"), "types the command|dispatches|preloads|returns|invokes|answers")
	wantTexts(t, doc.Find(".dg-phase.dg-separate text"), "own context")
	wantTexts(t, doc.Find(".dg-phase:not(.dg-separate) text"), "inline")
	wantLinks(t, doc, "/item/notes", "/item/craft#L2")
}

func TestALongSequenceFitsThePage(t *testing.T) {
	doc := page(t, Sequence(forty().Flow, testLinks))
	wantTidy(t, doc)
	if w := boxOf(t, doc.Find("svg")).w; w > pageWidth+2*margin {
		t.Errorf("the sequence is %v wide", w)
	}
	wantTexts(t, doc.Find(`.dg-arrow[data-to="lead"] .dg-note`), "invokes · cycle")
}

func TestAFailedCallStartsNoPhase(t *testing.T) {
	s := newSketch("go", model.Command)
	s.call("go", model.Dispatch, "nobody").Evidence.State = model.Missing
	doc := page(t, Sequence(s.Flow, testLinks))
	wantTexts(t, doc.Find(".dg-phase text, .dg-arrow .dg-note"), "types the command|dispatches|answers")
}

// messages lists the calls of a sequence from top to bottom.
func messages(t *testing.T, flow flow.Flow) string {
	t.Helper()
	var all []string
	for _, arrow := range page(t, Sequence(flow, testLinks)).Find(`.dg-arrow:not([data-to=""])`).EachIter() {
		all = append(all, arrow.AttrOr("data-from", "")+" "+arrow.Find(".dg-note").Text()+" "+arrow.AttrOr("data-to", ""))
	}
	return strings.Join(all, ", ")
}

func TestStepsStandUnderTheCallThatStartsThem(t *testing.T) {
	s := newSketch("go", model.Command)
	s.call("go", model.Invoke, "a")
	s.call("go", model.Invoke, "b")
	s.call("a", model.Invoke, "b")
	s.call("b", model.Invoke, "c")
	for depth, want := range map[int]string{
		1: "go invokes a, go invokes b",
		2: "go invokes a, a invokes b, go invokes b, b invokes c",
		3: "go invokes a, a invokes b, b invokes c, go invokes b, b invokes c",
	} {
		s.Options.Depth = depth
		if messages(t, s.Flow) != want {
			t.Errorf("depth %d: %s", depth, messages(t, s.Flow))
		}
	}
}

// looping reviews, fixes and reviews again, and may ship in between.
func looping() *sketch {
	s := newSketch("go", model.Command)
	review := &s.call("go", model.Dispatch, "critic").Evidence
	review.Why, review.Repeats = "an order, in a numbered step", &[]model.Evidence{{Path: "go.md", Line: 9, Sentence: "Once more."}}
	s.call("go", model.Invoke, "fix").Evidence.Line = 5
	ship := s.call("go", model.Mention, "ship")
	ship.Order, ship.Evidence.Doubtful = 0, true
	s.call("critic", model.Preload, "rules")
	s.Nodes[0].Hidden = 2
	return s
}

func TestARepeatedCallShowsEachTime(t *testing.T) {
	flow := looping().Flow
	const want = "go dispatches critic, critic preloads rules, go may call ship, go invokes fix, " +
		"go dispatches again critic, critic preloads rules"
	if got := messages(t, flow); got != want {
		t.Error(got)
	}
	wantLinks(t, page(t, Sequence(flow, testLinks)), "/item/go#L1", "/item/go#L9")
	wantLinks(t, page(t, List(flow, testLinks)), "/item/go#L1", "/item/go#L9")
	wantTexts(t, page(t, Graph(flow, testLinks)).Find(".dg-arrow text"), "1|dispatches ×2|2|invokes|may call")
}

func TestEndlessRepeatsAreBoundedAndCounted(t *testing.T) {
	flow := looping().Flow
	*flow.Edges[0].Evidence.Repeats = make([]model.Evidence, 999)
	if got := strings.Count(messages(t, flow), "again"); got != maxRepeats || !strings.Contains(MermaidGraph(flow), "×1000") {
		t.Errorf("%d repeats are drawn, and the graph is\n%s", got, MermaidGraph(flow))
	}
}

func TestEveryFormShowsDoubtAndWhatIsHidden(t *testing.T) {
	flow := looping().Flow
	drawn := []string{render(t, Graph(flow, testLinks)), render(t, Sequence(flow, testLinks)), render(t, List(flow, testLinks))}
	for _, html := range drawn {
		if !strings.Contains(html, "an order, in a numbered step") || !strings.Contains(html, `href="/flows/go?`) {
			t.Errorf("no reason, or no link to the hidden references: %s", html)
		}
	}
	for _, text := range append(drawn, MermaidGraph(flow), MermaidSequence(flow), render(t, StandaloneGraph(flow))) {
		if !strings.Contains(text, "may call") || !strings.Contains(text, "2 other references hidden") {
			t.Errorf("no doubt, or no count: %s", text)
		}
	}
}

func BenchmarkSequenceOf40Nodes(b *testing.B) {
	flow := forty().Flow
	for b.Loop() {
		render(b, Sequence(flow, testLinks))
	}
}
