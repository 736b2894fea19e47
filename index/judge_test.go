package index

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func answersTo(inquiries []model.Inquiry, verdict model.Ruling) (answers []model.Answer) {
	for _, inquiry := range inquiries {
		answers = append(answers, model.Answer{Inquiry: inquiry, Judged: model.Judged{Verdict: verdict, Reason: "So it is.", By: "stand-in"}})
	}
	return answers
}

// verdictsOn judges the whole shortlist of a repository alike, and returns the file as a part of an archive.
func verdictsOn(t *testing.T, archive string, verdict model.Ruling) string {
	t.Helper()
	live, s := liveOf(t, archive)
	return recorded(t, answersTo(shortlistOf(t, live, s), verdict))
}

func recorded(t *testing.T, answers []model.Answer) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	must(t, RecordVerdicts(file, answers))
	data, err := os.ReadFile(file)
	must(t, err)
	return fileAt(VerdictsFile, string(data))
}

func judgedLevels(s *Snapshot) string {
	return listOf(s.Overlaps, func(o model.Overlap) string {
		if o.Judged == nil {
			return string(o.Level) + " unjudged"
		}
		return strings.Join(strings.Fields(fmt.Sprint(o.Level, " ", o.Relation, " judged ", o.Judged.Verdict)), " ")
	})
}

func TestAVerdictIsTiedToTheTexts(t *testing.T) {
	judged := verdictsOn(t, timeSkill+timeAgent+invoices, model.RuledDistinct)
	inPackage := func(dir string) string {
		return strings.ReplaceAll(timeSkill+timeAgent, "-- .claude", "-- "+dir+"/.claude")
	}
	for name, c := range map[string]struct {
		files, want string
		pending     int
	}{
		"unchanged": {timeSkill + timeAgent + invoices, "near judged distinct", 0},
		"moved":     {inPackage("web"), "near judged distinct", 0},
		"copied":    {inPackage("web") + inPackage("api"), "near judged distinct, near judged distinct", 0},
		"rewrapped": {strings.Replace(timeSkill, "time with", "time\r\nwith", 1) + timeAgent, "near judged distinct", 0},
		"reworded":  {strings.Replace(timeSkill, "each office", "every office", 1) + timeAgent, "conflict unjudged", 1},
		"new body":  {strings.Replace(timeSkill, "Print", "Show", 1) + timeAgent, "conflict unjudged", 1},
		"one copy reworded": {
			inPackage("web") + strings.Replace(inPackage("api"), "each office", "every office", 1),
			"conflict unjudged, near judged distinct", 1,
		},
	} {
		live, s := liveOf(t, c.files+judged)
		if got, pending := judgedLevels(s), len(shortlistOf(t, live, s)); got != c.want || pending != c.pending {
			t.Errorf("%s: got %q with %d pending", name, got, pending)
		}
	}
}

func TestOnePairStandsForItsCopies(t *testing.T) {
	live, s := liveOf(t, timeSkill+timeAgent+invoices, timeSkill+timeAgent)
	if got := shortlistOf(t, live, s); len(got) != 1 || got[0].A.Description != tellsTime {
		t.Errorf("got %+v", got)
	}
}

func TestLevelAndRelationFollowTheVerdict(t *testing.T) {
	for verdict, want := range map[model.Ruling]string{
		model.RuledConflict: "conflict judged conflict", model.RuledWrapper: "near wrapper judged wrapper", model.RuledNear: "near judged near",
	} {
		if got := judgedLevels(snapshotOf(t, timeSkill+timeAgent+verdictsOn(t, timeSkill+timeAgent, verdict))); got != want {
			t.Errorf("%s: got %q", verdict, got)
		}
	}
}

func TestARepositorySpeaksOnlyForItsOwnPairs(t *testing.T) {
	judged := verdictsOn(t, timeSkill+timeAgent, model.RuledDistinct)
	if got := judgedLevels(snapshotOf(t, timeSkill+timeAgent+judged, timeSkill+timeAgent)); got != "conflict unjudged, near judged distinct" {
		t.Errorf("with the pair in two repositories: %q", got)
	}
	if got := judgedLevels(snapshotOf(t, timeSkill+judged, timeAgent)); got != "conflict unjudged" {
		t.Errorf("with the pair across them: %q", got)
	}
}

func TestADismissalOutranksAVerdict(t *testing.T) {
	dismissal := fileAt(".skillatlas.yaml",
		"version: 1\ndismiss:\n  - {a: .claude/skills/time-skill, b: .claude/agents/time-agent.md, reason: Wanted.}")
	if live, s := liveOf(t, timeSkill+timeAgent+dismissal); len(shortlistOf(t, live, s)) != 0 {
		t.Error("a dismissed pair is sent")
	}
	s := snapshotOf(t, timeSkill+timeAgent+dismissal+verdictsOn(t, timeSkill+timeAgent, model.RuledConflict))
	if len(s.Overlaps) != 1 || s.Overlaps[0].Dismissed == "" {
		t.Errorf("got %+v", s.Overlaps)
	}
}

func TestRunsAtOnceLoseNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	var runs sync.WaitGroup
	for i := range 16 {
		runs.Go(func() {
			if err := RecordVerdicts(file, answersTo([]model.Inquiry{{Pair: fmt.Sprint("p", i)}}, model.RuledNear)); err != nil {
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
	options := Options{Sources: layOut(t, timeSkill+timeAgent), Verdicts: filepath.Join(t.TempDir(), "verdicts.yaml")}
	if _, err := Build(t.Context(), options); err == nil {
		t.Error("Build took a missing file")
	}
	live, err := Start(t.Context(), options)
	must(t, err)
	defer func() { must(t, live.Close()) }()
	s, err := live.Wait(t.Context())
	must(t, err)
	await := func(levels, notice string) {
		for {
			s, progress, changed := live.State()
			if judgedLevels(s) == levels && strings.Contains(progress.Notice, notice) {
				return
			}
			<-changed
		}
	}
	must(t, RecordVerdicts(options.Verdicts, answersTo(shortlistOf(t, live, s), model.RuledNear)))
	await("near judged near", "")
	must(t, os.WriteFile(options.Verdicts, []byte("version: 2\n"), 0o600))
	await("near judged near", "reads version 1")
}

func shortlistOf(t *testing.T, live *Live, s *Snapshot) []model.Inquiry {
	t.Helper()
	pending, err := live.Shortlist(s)
	if err != nil {
		t.Fatal(err)
	}
	return pending
}
