package edit

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const choiceRepo = proofRepo + `
-- .claude/skills/take-minutes/SKILL.md --
---
description: Writes the minutes of a meeting. Use when the user asks for minutes.
---
Take notes.
Mail them.
-- .claude/commands/meet.md --
Hold the meeting, and then run /take-minutes.
`

func offerOf(t *testing.T, dir string, choice Choice) Offer {
	t.Helper()
	offer, err := OfferQuery{Choice: choice}.Answer(t.Context(), snapshotOf(t, dir))
	testenv.Must(t, err)
	return offer
}

func TestAManualCommandNeedsNoSecondPatch(t *testing.T) {
	dir := testenv.Repo(t, choiceRepo)
	offer := offerOf(t, dir, Choice{Manual: "meet"})
	testenv.Equal(t, "command", offer.Command, "skillatlas fix --write --manual meet")
	testenv.Contains(t, offer.Diff, "+---\n+disable-model-invocation: true\n+---\n Hold")
	testenv.Must(t, offer.Patch.Write(dir))
	if again := offerOf(t, dir, Choice{Manual: "meet"}); again.Command != "" || len(again.Objections) > 0 {
		t.Errorf("a second run gives %+v", again)
	}
}

func TestAChoiceThatBreaksSomethingGetsNoPatch(t *testing.T) {
	dir := testenv.Repo(t, choiceRepo)
	for choice, says := range map[Choice]string{
		{Manual: "notes"}: "caller.md", {Manual: "caller"}: "only skills and commands", {Merge: "notes", Into: "caller"}: "caller.md",
	} {
		if offer := offerOf(t, dir, choice); offer.Patch != nil || !strings.Contains(fmt.Sprint(offer.Objections), says) {
			t.Errorf("%+v gives %+v", choice, offer)
		}
	}
	for _, choice := range []Choice{
		{Merge: "notes"}, {Into: "notes"}, {Merge: "notes", Into: "notes"}, {Manual: "meet", Reword: "notes"},
		{Reword: "notes"}, {Manual: "nope"},
	} {
		if _, err := (OfferQuery{Choice: choice}).Answer(t.Context(), snapshotOf(t, dir)); err == nil {
			t.Errorf("%+v is taken", choice)
		}
	}
}

func TestAMergeRepointsCallersAndSaysWhatIsLost(t *testing.T) {
	offer := offerOf(t, testenv.Repo(t, choiceRepo), Choice{Merge: "take-minutes", Into: "notes"})
	testenv.Contains(t, offer.Diff, "+Hold the meeting, and then run /notes.")
	testenv.Contains(t, offer.Diff, "deleted file mode")
	testenv.Contains(t, fmt.Sprint(offer.Cautions), "what notes lacks: 1 line of text.")
}

func TestARewordingIsTheJudgesText(t *testing.T) {
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	s := snapshotOf(t, sources[0])
	for _, o := range s.Overlaps {
		if o.Judged == nil || o.Judged.Fix == "" {
			continue
		}
		if offer := offerOf(t, sources[0], Choice{Reword: o.Judged.FixFor}); offer.Patch != nil {
			testenv.Must(t, offer.Patch.Write(sources[0]))
			testenv.Equal(t, "description", snapshotOf(t, sources[0]).Item(o.Judged.FixFor).Trigger(), o.Judged.Fix)
			return
		}
	}
	t.Error("no rewording of the demo is offered")
}

func TestChoicesRespectWhatAJudgeRecorded(t *testing.T) {
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	testenv.Contains(t, fmt.Sprint(offerOf(t, sources[0], Choice{Manual: "time-skill"}).Objections), "Shanghai?” could no longer pass")
	merged := offerOf(t, sources[0], Choice{Merge: "a11y-audit", Into: "accessibility-check"})
	if merged.Patch == nil || strings.Contains(merged.Diff, "verdicts") {
		t.Errorf("a merge must leave the verdicts alone, and gives %+v", merged)
	}
}

func TestAMergeNeitherDeletesNorNamesAPrivateFile(t *testing.T) {
	dir := testenv.Repo(t, choiceRepo+"-- .gitignore --\n*.csv\n-- .claude/skills/take-minutes/salaries.csv --\n1\n")
	for _, audience := range []model.Audience{model.ForUser, model.ForVisitors} {
		s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}, Audience: audience})
		testenv.Must(t, err)
		offer, err := OfferQuery{Choice: Choice{Merge: "take-minutes", Into: "notes"}}.Answer(t.Context(), s)
		testenv.Must(t, err)
		if offer.Patch != nil || strings.Contains(fmt.Sprint(offer), "salaries") {
			t.Errorf("got %+v", offer)
		}
	}
}

func TestAMergeDeletesNoFileThatGitCannotBringBack(t *testing.T) {
	dir := testenv.Repo(t, choiceRepo)
	for _, line := range []string{"init -q", "add -A", "commit -q -m Start"} {
		testenv.Git(t, dir, strings.Fields(line)...)
	}
	choice := Choice{Merge: "take-minutes", Into: "notes"}
	testenv.Contains(t, offerOf(t, dir, choice).Diff, "deleted file mode")
	testenv.Must(t, os.WriteFile(filepath.Join(dir, ".claude/skills/take-minutes/draft.txt"), []byte("A day's work."), 0o644))
	testenv.Contains(t, fmt.Sprint(offerOf(t, dir, choice).Objections), "git does not track")
}

func TestSettingAKeyLeavesTheRest(t *testing.T) {
	for before, want := range map[string]string{
		"---\r\na: 1\r\n---\r\nx":                        "---\r\na: 1\r\nkey: 'b: c'\r\n---\r\nx",
		"---\nkey: \"old\" # why\n\n# next\nz: 1\n---\n": "---\nkey: \"b: c\" # why\n\n# next\nz: 1\n---\n",
		"---\nkey: >-\n  one\n\n  # two\nz: 1\n---\nx\n": "---\nkey: >-\n  b: c\nz: 1\n---\nx\n",
		"---\nkey: a: b\n---":                            "---\nkey: 'b: c'\n---",
		"---\n---\nx":                                    "---\nkey: 'b: c'\n---\nx",
	} {
		dir := testenv.Repo(t, choiceRepo)
		testenv.Must(t, os.WriteFile(filepath.Join(dir, "a.md"), []byte(before), 0o644))
		p := patchOf(t, snapshotOf(t, dir), func(e *patch.Editor) { testenv.Must(t, setKey(e, "a.md", "key", "b: c")) })
		testenv.Equal(t, before, string(p.Files()[0].After), want)
	}
}

func TestACheckCountsFixesAndSARIFCarriesThoseThatItCan(t *testing.T) {
	dir := testenv.Repo(t, `
-- .claude/skills/notes/SKILL.md --
---
description: Takes notes of a meeting. Use when the user asks for minutes.
disable_model_invocation: true
---
-- .claude/skills/loose.md --
---
description: Books a room. Use when the user needs a room.
---
-- .claude/agents/empty.md --
---
name: empty
---
`)
	s := snapshotOf(t, dir)
	report := check.Run(s, check.Options{FailOn: model.Error, WorkingDir: s.Repos[0].Dir, Quiet: true})
	report.MarkFixable()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	testenv.Equal(t, "complete with no time", AttachFixes(ended, s, &report, s.Repos[0].Dir), false)
	testenv.Equal(t, "complete", AttachFixes(t.Context(), s, &report, s.Repos[0].Dir), true)
	if report.Fixable != 3 || len(report.Findings) != 3 {
		t.Errorf("%d are fixable, of %+v", report.Fixable, report.Findings)
	}
	var out strings.Builder
	testenv.Must(t, check.SARIF(&out, report, lint.Rules(), "1"))
	var log struct {
		Runs []struct{ Results []struct{ Fixes []any } }
	}
	testenv.Must(t, json.Unmarshal([]byte(out.String()), &log))
	var fixes []any
	for _, result := range log.Runs[0].Results {
		fixes = append(fixes, result.Fixes...)
	}
	testenv.Equal(t, "fixes", len(fixes), 1)
	testenv.Contains(t, fmt.Sprint(fixes), "uri:"+notes)
	testenv.Contains(t, fmt.Sprint(fixes),
		"deletedRegion:map[endColumn:1 endLine:4 startColumn:1 startLine:3] insertedContent:map[text:disable-model-invocation: true\n]")
}
