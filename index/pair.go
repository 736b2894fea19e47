package index

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// mergeFrom is the score from which two descriptions say much the same.
const mergeFrom = 0.7

func (s *Snapshot) explain(o model.Overlap, a, b *model.Item) model.Pair {
	why := s.analysis.Explain(a, b)
	pair := model.Pair{
		Overlap: o, Quoted: why.Quoted, Dismissal: dismissalEntry(a, b),
		First:  model.Side{Ref: a.Ref(), Text: why.A, Only: why.OnlyA, Broad: s.analysis.Broad[a.ID]},
		Second: model.Side{Ref: b.Ref(), Text: why.B, Only: why.OnlyB, Broad: s.analysis.Broad[b.ID]},
	}
	merge := model.Advice{Action: "Merge them", Text: fmt.Sprintf("If they do one job, keep one of `%s` and `%s`, and move into it what only the other knows.", a.Name, b.Name)}
	boundary := model.Advice{Action: "State the boundary", Text: boundaryAdvice(pair)}
	switch {
	case why.Boundary:
		pair.Advice = []model.Advice{{Action: "Leave them", Text: "One description already sets itself apart from the other. Dismiss the pair if that is enough."}}
	case o.Score >= mergeFrom:
		pair.Advice = []model.Advice{merge, boundary}
	default:
		pair.Advice = []model.Advice{boundary, merge}
	}
	if manual := likelierManual(a, b); manual != nil {
		pair.Advice = append(pair.Advice, model.Advice{
			Action: "Make one manual",
			Text:   fmt.Sprintf("With `disable-model-invocation: true`, `%s` waits for its slash and competes with nothing.", manual.Name),
		})
	}
	return pair
}

func boundaryAdvice(pair model.Pair) string {
	wider, narrower := pair.First, pair.Second
	if narrower.Broad > wider.Broad || narrower.Broad == wider.Broad && len(wider.Only) > len(narrower.Only) {
		wider, narrower = narrower, wider
	}
	topic := "…"
	if len(narrower.Only) > 0 {
		topic = strings.Join(narrower.Only[:min(2, len(narrower.Only))], " or ")
	}
	return fmt.Sprintf("Say in `%s` what it is not for, such as “Not for %s; use %s.”", wider.Name, topic, narrower.Name)
}

// likelierManual picks a command before a skill. An agent cannot be made manual.
func likelierManual(a, b *model.Item) *model.Item {
	for _, kind := range []model.Kind{model.Command, model.Skill} {
		for _, item := range []*model.Item{b, a} {
			if item.Kind == kind {
				return item
			}
		}
	}
	return nil
}
