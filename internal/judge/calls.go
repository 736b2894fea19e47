package judge

import (
	"cmp"
	_ "embed"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

//go:embed calls.txt
var callInstructions string

// Calls asks whether an item starts another, where only its wording says so.
var Calls = &Kind{
	Name: "calls", Noun: "possible call", Settles: "which items call each other", Notable: verdicts.RuledCall,
	Pending: pendingCalls, instructions: callInstructions, keyField: "key",
	fill: func(r *Request, questions []Question) { r.Calls = shownAs[verdicts.CallInquiry](questions) },
}

func pendingCalls(s *index.Snapshot) (questions []Question, err error) {
	private, err := privateFiles(s)
	if err != nil {
		return nil, err
	}
	edges := slices.DeleteFunc(slices.Clone(s.Edges), func(edge model.Edge) bool { return !verdicts.Unsettled(edge) })
	slices.SortStableFunc(edges, func(a, b model.Edge) int { return cmp.Compare(urgency(b), urgency(a)) })
	asked := map[string]bool{} // Copies of an item share their keys.
	for _, edge := range edges {
		from, to := s.Item(edge.From), s.Item(edge.To)
		if private.holds(from) || private[file{from.Repo, edge.Path}] || edge.To != "" && (to == nil || private.holds(to)) {
			continue
		}
		if inquiry := verdicts.InquireCall(from, to, edge); !asked[inquiry.Key] {
			asked[inquiry.Key], questions = true, append(questions, callQuestion(inquiry))
		}
	}
	return questions, nil
}

// urgency is highest for a call that would not work, and lowest for one that is probably right already.
func urgency(edge model.Edge) int {
	switch {
	case edge.State == model.Missing || edge.State == model.Blocked:
		return 2
	case edge.Doubtful:
		return 1
	}
	return 0
}

func callQuestion(inquiry verdicts.CallInquiry) Question {
	entry := func(answer *answerFields, by string) (verdicts.Entry, error) {
		return inquiry.Entry(answer.verdict(), answer.text("reason"), by), nil
	}
	return Question{inquiry.Key, inquiry.From.Name + " calling " + inquiry.To.Name, inquiry, entry}
}
