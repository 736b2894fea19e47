package flow

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
)

func TestOrchestrationsComeFirst(t *testing.T) {
	items, edges := parse(slices.Concat(numbered(8, "router dispatch @r%d"), numbered(60, "catalogue invoke c%d"),
		numbered(8, "tests/fixtures/big dispatch @f%d"), classic)...)
	for i := range 8 {
		edges[i].Sentence = "| A bug | debugger |"
	}
	items[slices.IndexFunc(items, func(item *model.Item) bool { return item.ID == "tests/fixtures/big" })].Aside = "It is a test fixture."
	var got []string
	for _, entry := range newGraph(calls.NewGraph(items, edges)).Entries() {
		if entry.Orchestrates {
			got = append(got, entry.Item)
		}
	}
	want(t, got, "/craft", "catalogue")
}

func TestAListOfCasesIsNoOrchestration(t *testing.T) {
	items, edges := parse("ask invoke a", "ask invoke b", "ask invoke c")
	edges[0].Sentence, edges[1].Sentence = "- For prose, use a.", "- **If** it is code, use b."
	if entry := newGraph(calls.NewGraph(items, edges)).Entries()[0]; entry.Orchestrates {
		t.Errorf("%+v", entry)
	}
}

func TestALeadInToCasesIsNoStep(t *testing.T) {
	for sentence, step := range map[string]bool{
		"Use `a` for:": false, "**Pick a when:**": false, "Ask a **if**:": false, "2. Ask a for:": true, "Launch a with:": true,
	} {
		items, edges := parse("ask dispatch @a")
		edges[0].Sentence = sentence
		if newGraph(calls.NewGraph(items, edges)).Entries()[0].Orchestrates != step {
			t.Errorf("%q: want %v", sentence, step)
		}
	}
}

func TestManyNamesOnOneLineAreOneStep(t *testing.T) {
	items, edges := parse(slices.Concat(numbered(6, "roster dispatch @r%d"), numbered(3, "steps dispatch @s%d"))...)
	for i := range 6 {
		edges[i].Line = 1
	}
	if first := newGraph(calls.NewGraph(items, edges)).Entries()[0]; first.Item != "steps" {
		t.Errorf("%+v comes first", first)
	}
}

func TestIsChoice(t *testing.T) {
	for sentence, choice := range map[string]bool{
		"| Prose | critic |": true, "- a failing test → `debugger`": true, "| **2** | scribe |": false, "| Phase 2 | scribe |": false,
		"2. Review → critic": false, "Run `/plan` → `/build`": false, "Ask the critic.": false,
	} {
		if isConditionalCall(&model.Edge{Type: model.Dispatch, Sentence: sentence}) != choice {
			t.Errorf("%q: want %v", sentence, choice)
		}
	}
}

func TestIsSample(t *testing.T) {
	for path, sample := range map[string]bool{
		"examples/app/.claude/commands/go.md": true, "skills/lint/evals/one/skills/a/SKILL.md": true, "__samples__/a/SKILL.md": true,
		".claude/commands/eval/unit.md": false, "skills/eval/SKILL.md": false, "eval/SKILL.md": false, "SKILL.md": false,
	} {
		if isInExampleFolder(&model.Item{Path: path}) != sample {
			t.Errorf("%s: want %v", path, sample)
		}
	}
}
