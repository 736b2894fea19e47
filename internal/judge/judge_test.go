package judge

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillatlas/skillatlas/index/verdicts"
)

const list = `[{"pair": "k1", "verdict": "near", "reason": "One [makes], one {reviews}."}]`

func TestReadFindsTheListHoweverItIsWrapped(t *testing.T) {
	fenced, _ := json.Marshal("```json\n" + list + "\n```")
	envelope := `{"type": "result", "is_error": false, "result": ` + string(fenced) + `}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(list + "\r\n")
	for _, answer := range []string{
		list, "\ufeff" + list, wide, envelope, `[{"type": "system"}, ` + envelope + `]`, `{"verdicts": ` + list + `}`,
		"See [1] and {this} [list]:\n```\n" + list + "\n```\nThat is [all", list[1 : len(list)-1],
	} {
		if entries, err := Read(strings.NewReader(answer)); err != nil || len(entries) != 1 || !isVerdictEntry(entries[0]) {
			t.Errorf("%q gave %v, %v", answer, entries, err)
		}
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for answer, want := range map[string]string{
		" \n":                                              "empty",
		"I would rather not.":                              "I would rather not",
		list[:len(list)-1]:                                 "cut off",
		`[{"pair": "k0",}, ` + list[1:]:                    "not valid JSON",
		strings.Repeat("[", 1<<20):                         "no JSON list",
		strings.Repeat(" ", 17<<20) + list:                 "16 MiB",
		`{"is_error": true, "result": "Not logged in"}`:    "Not logged in",
		`{"type": "result", "subtype": "error_max_turns"}`: "error_max_turns",
		`{"type": "result", "subtype": "error_during_execution", "errors": ["No credit", "Try later"]}`: "No credit; Try later",
		`{"instructions": "Judge.", "pairs": ` + list + `}`:                                             "no JSON list",
	} {
		if _, err := Read(strings.NewReader(answer)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", answer, err, want)
		}
	}
}

func TestABadEntryCostsOnlyItsPair(t *testing.T) {
	asked := []Question{
		pairQuestion(verdicts.Inquiry{Pair: "k1"}),
		pairQuestion(verdicts.Inquiry{Pair: "k2", A: verdicts.InquirySide{ID: "first"}, B: verdicts.InquirySide{ID: "second"}}),
	}
	const conflict = `{"pair": "k2", "verdict": "Conflict", "reason": "Same."`
	for _, c := range []struct{ entry, fixFor, problem string }{
		{entry: conflict + `, "fix": "New."}`, fixFor: "b"},
		{entry: conflict + `, "fix": "New.", "fix_for": "a", "request": null}`, fixFor: "a"},
		{entry: conflict + `},` + conflict + `}`},
		{entry: conflict + `, "fix": "New.", "fix_for": "c"}`, problem: `not "a" or "b"`},
		{entry: conflict + `, "fix": 1}`, problem: "not a string"},
		{entry: conflict + `}, {"pair": "k2", "verdict": "near", "reason": "No."}`, problem: "both conflict and near"},
		{entry: `{"pair": "k2", "verdict": "maybe", "reason": "Hm."}`, problem: "none of conflict"},
		{entry: `{"pair": "k2", "verdict": "near"}`, problem: `no "reason"`},
		{entry: `{"pair": "k3", "verdict": "near", "reason": "Hm."}`, problem: `unknown key "k3"`},
		{entry: `7`, problem: `needs "pair"`},
	} {
		entries, err := Read(strings.NewReader(list[:len(list)-1] + "," + c.entry + "]"))
		answers, problems := Pairs.Match(entries, asked, "tester")
		if c.problem == "" && (len(answers) != 2 || problems != nil || answers[1].FixFor != c.fixFor) ||
			c.problem != "" && (len(answers) != 1 || len(problems) != 1 || !strings.Contains(problems[0], c.problem)) {
			t.Errorf("%s gave %+v, %q, %v", c.entry, answers, problems, err)
		}
	}
}

func TestSplitKeepsQuotedSpacesAndBackslashes(t *testing.T) {
	words, err := splitCommandLine(` "C:\My Tools\llm" -s 'say "hi"' "" $HOME`)
	if want := []string{`C:\My Tools\llm`, "-s", `say "hi"`, "", "$HOME"}; err != nil || !slices.Equal(words, want) {
		t.Errorf("got %q, %v", words, err)
	}
}

func TestWhatAJudgeSaidIsQuotedMasked(t *testing.T) {
	const secret = "Zq8vB3nK7xW2mR9tL4cY6hD1fJ5sG0pAe7Uu"
	for _, said := range []string{"bad key ghp_" + secret, "API_KEY=" + secret, "Authorization: Bearer " + secret} {
		// The longer padding puts the cut inside the secret.
		for _, padding := range []string{"", strings.Repeat(" .", (excerptChars-len(secret))/2+4)} {
			for _, quoted := range []string{quoteEndOfOutput(said + padding), quoteStartOfOutput(padding + " " + said), clientError(said).Error()} {
				if strings.Contains(quoted, secret[8:16]) || strings.Contains(quoted, secret[20:28]) {
					t.Errorf("%q is shown as %s", said, quoted)
				}
			}
		}
	}
	if got := quoteStartOfOutput("3f9c01b2a7de"); got != `"3f9c01b2a7de"` {
		t.Errorf("a pair's key is shown as %s", got)
	}
}

func TestARecordedVerdictMayBeRepeatedButNotChanged(t *testing.T) {
	entries, _ := Read(strings.NewReader(list))
	answers, problems := Pairs.Match(entries, nil, "tester", verdicts.Entry{Pair: "k1", Verdict: "near"})
	if answers != nil || problems != nil {
		t.Errorf("a repeat gives %v, %q", answers, problems)
	}
	_, problems = Pairs.Match(entries, nil, "tester", verdicts.Entry{Pair: "k1", Verdict: "conflict"})
	if len(problems) != 1 || !strings.Contains(problems[0], "conflict, which is already recorded") {
		t.Errorf("a change gives %q", problems)
	}
}
