package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Unnamed is recorded as the judge's name if the user gave none.
const Unnamed = "a model"

// answerFields reads one entry of an answer. err is set once a field has had the wrong type.
type answerFields struct {
	values map[string]any
	err    error
}

func fieldsOf(entry any) *answerFields {
	values, _ := entry.(map[string]any)
	return &answerFields{values: values}
}

func (f *answerFields) text(name string) string {
	value, isText := f.values[name].(string)
	if !isText && f.values[name] != nil {
		f.err = fmt.Errorf("%q is not a string", name)
	}
	return strings.TrimSpace(value)
}

func (f *answerFields) verdict() model.Ruling {
	return model.Ruling(strings.ToLower(f.text("verdict")))
}

// choice reads the name in a field such as "pick". It is empty for nobody.
func (f *answerFields) choice(name string) string { return strings.TrimPrefix(f.text(name), "/") }

// repeats reports whether the answer decides as a recorded entry does.
func (f *answerFields) repeats(recorded verdicts.Entry) bool {
	if recorded.Route != "" {
		pick := f.choice("pick")
		return pick == recorded.Pick || recorded.Pick == "" && meansNobody(pick)
	}
	return f.verdict() == recorded.Verdict
}

func meansNobody(choice string) bool {
	return slices.Contains([]string{"", "none", "nobody", "null"}, strings.ToLower(choice))
}

// KeyOf returns the key that an entry of an answer gives for a question of this kind, or "".
func (k *Kind) KeyOf(entry any) string { return fieldsOf(entry).text(k.keyField) }

// Fits tells the answers to tests from the others, since they name their key as the answers to calls do.
func (k *Kind) Fits(entry any) bool {
	_, picks := fieldsOf(entry).values["pick"]
	return picks == (k == Tests)
}

// Match checks the entries of an answer against the questions that were asked. An invalid entry is described in problems and
// leaves its question without a verdict. The others are not affected. An entry that repeats a recorded verdict is passed over.
func (k *Kind) Match(entries []any, asked []Question, by string, recorded ...verdicts.Entry) (answers []verdicts.Entry, problems []string) {
	onRecord := map[string]verdicts.Entry{}
	for _, entry := range recorded {
		onRecord[entry.Key()] = entry
	}
	questions := map[string]Question{}
	for _, q := range asked {
		questions[q.Key] = q
	}
	given, invalid := map[string]string{}, map[string]bool{}
	for i, entry := range entries {
		complain := func(format string, args ...any) {
			problems = append(problems, fmt.Sprint("Entry ", i+1)+fmt.Sprintf(format, args...))
		}
		key, said := k.KeyOf(entry), fieldsOf(entry)
		switch q, known := questions[key]; {
		case key == "":
			complain(" needs %q, with a %s's key as a string.", k.keyField, k.Noun)
		case !known && onRecord[key].Key() == "":
			complain(" has the unknown key %s: no such %s awaits a verdict.", quoteStartOfOutput(key), k.Noun)
		case !known && !said.repeats(onRecord[key]):
			complain(" differs from the verdict %s, which is already recorded for %s and stays.",
				onRecord[key].Outcome(), quoteStartOfOutput(key))
		case known:
			answer, err := q.entry(said, by)
			earlier, repeated := given[key]
			if err = cmp.Or(said.err, answer.CheckVerdict(), err); err == nil && repeated && earlier != answer.Outcome() {
				err = fmt.Errorf("it is called both %s and %s", earlier, answer.Outcome())
			}
			if err != nil {
				invalid[key] = true
				complain(", on %s: %v.", q, err)
			} else if !repeated {
				given[key], answers = answer.Outcome(), append(answers, answer)
			}
		}
	}
	return slices.DeleteFunc(answers, func(answer verdicts.Entry) bool { return invalid[answer.Key()] }), problems
}

// Unanswered returns a message for each question that the answer does not mention.
func (k *Kind) Unanswered(entries []any, asked []Question) (problems []string) {
	for _, q := range asked {
		if !slices.ContainsFunc(entries, func(entry any) bool { return k.KeyOf(entry) == q.Key }) {
			problems = append(problems, fmt.Sprintf("No answer came for %s.", q))
		}
	}
	return problems
}
