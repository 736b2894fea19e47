package rivals_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/judge"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func answersTo(inquiries []verdicts.Inquiry, verdict model.Ruling) (answers []verdicts.Entry) {
	for _, inquiry := range inquiries {
		judged := model.Judged{Verdict: verdict, Reason: "So it is.", By: "stand-in"}
		answers = append(answers, verdicts.Answer{Inquiry: inquiry, Judged: judged}.Entry())
	}
	return answers
}

// verdictsOn judges the whole shortlist of a repository alike, and returns the file as a part of an archive.
func verdictsOn(t *testing.T, archive string, verdict model.Ruling) string {
	t.Helper()
	live, s := indextest.Live(t, archive)
	return recorded(t, answersTo(shortlistOf(t, live, s), verdict))
}

func recorded(t *testing.T, answers []verdicts.Entry) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	testenv.Must(t, verdicts.Record(file, answers))
	data, err := os.ReadFile(file)
	testenv.Must(t, err)
	return testenv.File(verdicts.File, string(data))
}

func judgedLevels(s *index.Snapshot) string {
	return testenv.ListOf(s.Overlaps, func(o model.Overlap) string {
		if o.Judged == nil {
			return string(o.Level) + " unjudged"
		}
		return strings.Join(strings.Fields(fmt.Sprint(o.Level, " ", o.Relation, " judged ", o.Judged.Verdict)), " ")
	})
}

func TestAVerdictIsTiedToTheTexts(t *testing.T) {
	judged := verdictsOn(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Invoices, model.RuledDistinct)
	inPackage := func(dir string) string {
		return strings.ReplaceAll(testenv.TimeSkill+testenv.TimeAgent, "-- .claude", "-- "+dir+"/.claude")
	}
	for name, c := range map[string]struct {
		files, want string
		pending     int
	}{
		"unchanged": {testenv.TimeSkill + testenv.TimeAgent + testenv.Invoices, "near judged distinct", 0},
		"moved":     {inPackage("web"), "near judged distinct", 0},
		"copied":    {inPackage("web") + inPackage("api"), "near judged distinct, near judged distinct", 0},
		"rewrapped": {strings.Replace(testenv.TimeSkill, "time with", "time\r\nwith", 1) + testenv.TimeAgent, "near judged distinct", 0},
		"reworded":  {strings.Replace(testenv.TimeSkill, "each office", "every office", 1) + testenv.TimeAgent, "conflict unjudged", 1},
		"new body":  {strings.Replace(testenv.TimeSkill, "Print", "Show", 1) + testenv.TimeAgent, "conflict unjudged", 1},
		"one copy reworded": {
			inPackage("web") + strings.Replace(inPackage("api"), "each office", "every office", 1),
			"conflict unjudged, near judged distinct", 1,
		},
	} {
		live, s := indextest.Live(t, c.files+judged)
		if got, pending := judgedLevels(s), len(shortlistOf(t, live, s)); got != c.want || pending != c.pending {
			t.Errorf("%s: got %q with %d pending", name, got, pending)
		}
	}
}

func TestOnePairStandsForItsCopies(t *testing.T) {
	live, s := indextest.Live(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Invoices, testenv.TimeSkill+testenv.TimeAgent)
	if got := shortlistOf(t, live, s); len(got) != 1 || got[0].A.Description != testenv.TellsTime {
		t.Errorf("got %+v", got)
	}
}

func TestLevelAndRelationFollowTheVerdict(t *testing.T) {
	for verdict, want := range map[model.Ruling]string{
		model.RuledConflict: "conflict judged conflict", model.RuledWrapper: "near wrapper judged wrapper", model.RuledNear: "near judged near",
	} {
		if got := judgedLevels(indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+verdictsOn(t, testenv.TimeSkill+testenv.TimeAgent, verdict))); got != want {
			t.Errorf("%s: got %q", verdict, got)
		}
	}
}

func TestARepositorySpeaksOnlyForItsOwnPairs(t *testing.T) {
	judged := verdictsOn(t, testenv.TimeSkill+testenv.TimeAgent, model.RuledDistinct)
	if got := judgedLevels(indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+judged, testenv.TimeSkill+testenv.TimeAgent)); got != "conflict unjudged, near judged distinct" {
		t.Errorf("with the pair in two repositories: %q", got)
	}
	if got := judgedLevels(indextest.Snapshot(t, testenv.TimeSkill+judged, testenv.TimeAgent)); got != "conflict unjudged" {
		t.Errorf("with the pair across them: %q", got)
	}
}

func TestADismissalOutranksAVerdict(t *testing.T) {
	dismissal := testenv.File(".skillatlas.yaml",
		"version: 1\ndismiss:\n  - {a: .claude/skills/time-skill, b: .claude/agents/time-agent.md, reason: Wanted.}")
	if live, s := indextest.Live(t, testenv.TimeSkill+testenv.TimeAgent+dismissal); len(shortlistOf(t, live, s)) != 0 {
		t.Error("a dismissed pair is sent")
	}
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+dismissal+verdictsOn(t, testenv.TimeSkill+testenv.TimeAgent, model.RuledConflict))
	if len(s.Overlaps) != 1 || s.Overlaps[0].Dismissed == "" {
		t.Errorf("got %+v", s.Overlaps)
	}
}

func TestRunsAtOnceLoseNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	var runs sync.WaitGroup
	for i := range 16 {
		runs.Go(func() {
			if err := verdicts.Record(file, answersTo([]verdicts.Inquiry{{Pair: fmt.Sprint("p", i)}}, model.RuledNear)); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if data, _ := os.ReadFile(file); strings.Count(string(data), "- pair:") != 16 {
		t.Errorf("got\n%s", data)
	}
}

func TestALivePicksUpTheNamedVerdicts(t *testing.T) {
	options := index.Options{Sources: testenv.Repos(t, testenv.TimeSkill+testenv.TimeAgent), Verdicts: filepath.Join(t.TempDir(), "verdicts.yaml")}
	if _, err := index.Build(t.Context(), options); err == nil {
		t.Error("Build took a missing file")
	}
	live, err := index.Start(t.Context(), options)
	testenv.Must(t, err)
	defer func() { testenv.Must(t, live.Close()) }()
	s, err := live.Wait(t.Context())
	testenv.Must(t, err)
	await := func(levels, notice string) {
		for {
			s, progress, changed := live.State()
			if judgedLevels(s) == levels && strings.Contains(progress.Notice, notice) {
				return
			}
			<-changed
		}
	}
	testenv.Must(t, verdicts.Record(options.Verdicts, answersTo(shortlistOf(t, live, s), model.RuledNear)))
	await("near judged near", "")
	testenv.Must(t, os.WriteFile(options.Verdicts, []byte("version: 3\n"), 0o600))
	await("near judged near", "reads version 2")
}

func shortlistOf(t *testing.T, live *index.Live, s *index.Snapshot) []verdicts.Inquiry {
	t.Helper()
	pending, err := judge.Pending(s)
	if err != nil {
		t.Fatal(err)
	}
	return pending
}
