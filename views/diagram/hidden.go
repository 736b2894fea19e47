package diagram

import (
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// hiddenNote says how many references the flow's options leave out, and links
// to the flow that has them. Its text is empty if there are none.
func (v *view) hiddenNote() tag {
	count := 0
	for _, node := range v.Nodes {
		count += node.Hidden
	}
	if count == 0 || v.root == nil {
		return tag{}
	}
	note := tag{text: display.Counted(count, "other reference") + " hidden"}
	if v.links.Flow != nil {
		options := v.Options
		// References that are not calls are drawn last, so the link must also raise the limit on neighbours, or those references would stay
		// hidden.
		needed := len(v.out[v.Root]) + len(v.in[v.Root]) + count
		options.Mentions, options.Breadth = true, min(max(options.Breadth, flow.DefaultBreadth, needed), flow.MaxBreadth)
		if address := v.links.Flow(v.Root, options); address != "" {
			note.link = link{address, "Show the mentions and other references that are not calls"}
			note.text += " · show"
		}
	}
	return note
}

// drawHiddenReferencesNote draws the note about hidden references at the bottom of the scene.
func (v *view) drawHiddenReferencesNote(s *scene) {
	if note := v.hiddenNote(); note.text != "" {
		note.rect = rect{margin, s.h - margin/2, textWidth(note.text, noteSize) + 20, 24}
		s.addShapes(tagShape(note))
		s.w, s.h = max(s.w, note.right()+margin), note.bottom()+margin/2
	}
}
