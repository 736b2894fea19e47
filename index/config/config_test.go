package config

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
)

func TestParse(t *testing.T) {
	var faults fault.List
	got := Parse(`version: 1
exclude: [vendor/, ./docs, 'old\skills']
silence:
  - rule: cut-by-hash
    path: a/
    subject: description
    reason: Meant.
dismiss:
  - {a: ./a.md, b: "other:b.md", reason: Fine.}
abbreviations:
  SLO: service level objective
exclude: tmp
`, &faults)
	want := Config{
		Exclude:       []string{"vendor/", "/docs", "old/skills", "tmp"},
		Silence:       []Silence{{Rule: "cut-by-hash", Path: "a/", Subject: "description", Reason: "Meant.", Line: 4}},
		Dismiss:       []Dismissal{{A: "a.md", B: "other:b.md", Reason: "Fine.", Line: 9}},
		Abbreviations: map[string]string{"slo": "service level objective"},
	}
	if !reflect.DeepEqual(got, want) || faults != nil {
		t.Errorf("got %+v with %v", got, faults)
	}
}

func TestAMistakeIsReportedOnItsLineAndAppliesNothing(t *testing.T) {
	for text, line := range map[string]int{
		"version: 2\nexclude: [a]":          1,
		"- a":                               1,
		"version: 1\nexcludes: [a]":         2,
		"version: 1\nexclude: a, b":         2,
		"version: 1\nexclude:\n  -a\n  -b":  2,
		"version: 1\nexclude:\n  - *.md":    3,
		"version: 1\nexclude:\n  - !keep":   3,
		"version: 1\n---\nexclude: [a]":     2,
		"version: 1\nabbreviations: [a]":    2,
		"version: 1\nsilence:\n  - rule: a": 3,
		"version: 1\nsilence:\n  - rule: a\n    paths: b\n    reason: c":     4,
		"version: 1\nsilence:\n  - rule: a\n    path: [b, c]\n    reason: d": 4,
		"version: 1\nsilence:\n  - rule: a\n    reason: b\n    rule: c":      5,
		"version: 1\ndismiss:\n  - a: x\n    reason: y":                      3,
	} {
		var faults fault.List
		got := Parse(text, &faults)
		if entryOnly := strings.Contains(text, "reason"); entryOnly && got.ExcludeMistake != "" || strings.Contains(text, "exclude") && got.ExcludeMistake == "" {
			t.Errorf("%q is wrong about its excludes: %q", text, got.ExcludeMistake)
		}
		if !reflect.DeepEqual(got, Config{ExcludeMistake: got.ExcludeMistake}) || len(faults) != 1 || faults[0].Line != line {
			t.Errorf("%q gives %+v with %v, want one fault on line %d", text, got, faults, line)
		}
	}
}

func TestAFileWithoutAVersionStillApplies(t *testing.T) {
	var faults fault.List
	if got := Parse("exclude: [a]", &faults); fmt.Sprint(got.Exclude) != "[a]" || len(faults) != 1 {
		t.Errorf("got %+v with %v", got, faults)
	}
}

func TestVersion1IsReadWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/version-1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := Config{
		Exclude: []string{"tests/fixtures/"},
		Silence: []Silence{{Rule: "broken-link", Path: "docs/ja/", Message: "references/",
			Reason: "Translations share the original's files.", Line: 6}},
		Dismiss: []Dismissal{
			{A: ".claude/skills/review/SKILL.md", B: "platform:.claude/agents/critic.md", Reason: "Either will do.", Line: 11},
			{A: "a.md", B: "b.md", Reason: "Pasted from the dashboard.", Line: 18},
		},
		Abbreviations: map[string]string{"slo": "service level objective"},
	}
	var faults fault.List
	if got := Parse(string(text), &faults); !reflect.DeepEqual(got, want) || faults != nil {
		t.Errorf("got %+v with %v", got, faults)
	}
}
