package judge

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

//go:embed pairs.txt
var pairInstructions string

// Pairs asks whether two descriptions fight over the same requests.
var Pairs = &Kind{
	Name: "pairs", Noun: "pair", Settles: "which descriptions conflict", Notable: model.RuledConflict, ByMeaning: true,
	Pending: pendingPairs, instructions: pairInstructions, keyField: "pair",
	fill: func(r *Request, questions []Question) { r.Pairs = shownAs[verdicts.Inquiry](questions) },
}

func pendingPairs(s *index.Snapshot) (questions []Question, err error) {
	inquiries, err := Pending(s)
	for _, inquiry := range inquiries {
		questions = append(questions, pairQuestion(inquiry))
	}
	return questions, err
}

func pairQuestion(inquiry verdicts.Inquiry) Question {
	entry := func(answer *answerFields, by string) (_ verdicts.Entry, err error) {
		judged := model.Judged{
			Verdict: answer.verdict(), Reason: answer.text("reason"), By: by, Request: answer.text("request"), Fix: answer.text("fix"),
		}
		switch side := strings.ToLower(answer.text("fix_for")); {
		case judged.Reason == "":
			err = errors.New(`it gives no "reason"`)
		case judged.Fix == "":
		case side == "a":
			judged.FixFor = inquiry.A.ID
		case side == "b" || side == "":
			judged.FixFor = inquiry.B.ID
		default:
			err = fmt.Errorf(`"fix_for" is %s, not "a" or "b"`, quoteStartOfOutput(side))
		}
		return verdicts.Answer{Inquiry: inquiry, Judged: judged}.Entry(), err
	}
	return Question{inquiry.Pair, inquiry.A.Name + " and " + inquiry.B.Name, inquiry, entry}
}
