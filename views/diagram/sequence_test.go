package diagram

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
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

func BenchmarkSequenceOf40Nodes(b *testing.B) {
	flow := forty().Flow
	for b.Loop() {
		render(b, Sequence(flow, testLinks))
	}
}
