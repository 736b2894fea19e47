package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Unnamed is recorded as the judge's name if the user gave none.
const Unnamed = "a model"

// Match checks the entries of an answer against the pairs that were asked about. An invalid entry is described in problems and
// leaves its pair without a verdict. The other pairs are not affected. An entry that repeats a recorded verdict is passed over.
func Match(entries []any, asked []verdicts.Inquiry, by string, recorded ...verdicts.Entry) (answers []verdicts.Answer, problems []string) {
	onRecord := map[string]model.Ruling{}
	for _, entry := range recorded {
		onRecord[entry.Pair] = entry.Verdict
	}
	inquiries := map[string]verdicts.Inquiry{}
	for _, inquiry := range asked {
		inquiries[inquiry.Pair] = inquiry
	}
	given, invalid := map[string]model.Ruling{}, map[string]bool{}
	for i, entry := range entries {
		fields, _ := entry.(map[string]any)
		key, _ := fields["pair"].(string)
		inquiry, known := inquiries[strings.TrimSpace(key)]
		answer, err := parseVerdictFields(inquiry, fields, by)
		earlier, repeated := given[inquiry.Pair]
		if err == nil && repeated && earlier != answer.Verdict {
			err = fmt.Errorf("it is called both %s and %s", earlier, answer.Verdict)
		}
		switch ruling := onRecord[strings.TrimSpace(key)]; {
		case key == "":
			problems = append(problems, fmt.Sprintf(`Entry %d needs "pair", with a pair's key as a string.`, i+1))
		case !known && ruling != "":
			if answer.Verdict != ruling {
				problems = append(problems, fmt.Sprintf("Entry %d differs from the verdict %s, which is already recorded for %s and stays.",
					i+1, ruling, quoteStartOfOutput(key)))
			}
		case !known:
			problems = append(problems, fmt.Sprintf("Entry %d has the unknown key %s: no such pair awaits a verdict.", i+1, quoteStartOfOutput(key)))
		case err != nil:
			invalid[inquiry.Pair] = true
			problems = append(problems, fmt.Sprintf("Entry %d, on %s: %v.", i+1, formatPairNames(inquiry), err))
		case !repeated:
			given[inquiry.Pair], answers = answer.Verdict, append(answers, answer)
		}
	}
	return slices.DeleteFunc(answers, func(answer verdicts.Answer) bool { return invalid[answer.Pair] }), problems
}

func parseVerdictFields(inquiry verdicts.Inquiry, fields map[string]any, by string) (_ verdicts.Answer, err error) {
	text := func(key string) string {
		value, isText := fields[key].(string)
		if !isText && fields[key] != nil {
			err = fmt.Errorf("%q is not a string", key)
		}
		return strings.TrimSpace(value)
	}
	judged := model.Judged{
		Verdict: model.Ruling(strings.ToLower(text("verdict"))), Reason: text("reason"), By: by, Request: text("request"), Fix: text("fix"),
	}
	switch side := strings.ToLower(text("fix_for")); {
	case err != nil:
	case !slices.Contains(model.Rulings(), judged.Verdict):
		err = fmt.Errorf("the verdict %s is none of conflict, wrapper, near and distinct", quoteStartOfOutput(string(judged.Verdict)))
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
	return verdicts.Answer{Inquiry: inquiry, Judged: judged}, err
}

// Unanswered returns a message for each pair that the answer does not mention.
func Unanswered(entries []any, asked []verdicts.Inquiry) (problems []string) {
	for _, inquiry := range asked {
		if !slices.ContainsFunc(entries, func(entry any) bool {
			fields, _ := entry.(map[string]any)
			key, _ := fields["pair"].(string)
			return strings.TrimSpace(key) == inquiry.Pair
		}) {
			problems = append(problems, "No answer came for "+formatPairNames(inquiry)+".")
		}
	}
	return problems
}

func formatPairNames(inquiry verdicts.Inquiry) string {
	return fmt.Sprintf("%s and %s (%s)", inquiry.A.Name, inquiry.B.Name, inquiry.Pair)
}
