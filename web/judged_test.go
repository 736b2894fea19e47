package web

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/judge"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

// judgedClocks share no words, so only the verdict makes them a conflict.
const judgedClocks = `
-- .claude/agents/clock.md --
---
name: clock
description: Reports the hour.
---
Run date, then pass it to the ` + "`now`" + ` skill.
-- .claude/skills/now/SKILL.md --
---
description: Shows what time it is.
---
Print a timestamp.
-- .skillatlas.verdicts.yaml --
version: 1
verdicts:
  - pair: 2860a9629394
    a: {name: clock, text: 58ab4f2e65ec}
    b: {name: now, text: 8814f5f93c22}
    verdict: conflict
    reason: "<blink>Both</blink> tell\e the\u202e time."
    request: <blink>When?</blink>
    by: <blink>a model</blink>
    fix_for: a
    fix: "</textarea><blink>Converts</blink> zones\e & dates."
`

func TestJudgedConflictsLeadAndGuessesAreMarked(t *testing.T) {
	s := demoSite(t, Options{})
	s.page("/").has(".tallies", "2 conflicts, 2 possible")
	list := s.page("/overlaps")
	list.lists("article .level", "Misrouted", "Conflict", "Possible conflict", "Possible conflict")
	list.has(".judged", "Both would answer What time is it in Shanghai?")
	list.lists(".unjudged .copyable code", "skillatlas judge --verdicts FILE SOURCE...")
	s.page("/overlaps?scope=repo").lists(".unjudged .copyable code", "skillatlas judge --verdicts .skillatlas.verdicts.yaml")
	s.page(link.Item(s.id("a11y-audit"))).has("aside", "possible conflict")

	list.has("a[href*=cleared] .count", "7")
	s.page(list.href("a[href*=cleared]")).has("article .level", "Distinct")
	s.page("/overlaps?level=all&item=" + s.id("feature-flags")).lists("article")
}

func TestAProposalCanBeTriedAndVoidsTheVerdict(t *testing.T) {
	s := repoSite(t, judgedClocks)
	for _, address := range []string{link.Pair(s.id("clock"), s.id("now")), link.Pair(s.id("now"), s.id("clock"))} {
		pair := s.page(address)
		pair.lists("#trial .level", "Conflict")
		tried := s.page(pair.href(".proposal a"))
		tried.has("textarea", "</textarea><blink>Converts</blink> zones & dates.")
		tried.has("textarea", "Shows what time it is.")
		tried.has(".voided", "voids the verdict")
		tried.lists("#trial .level", "Not judged")
		tried.lists("#settle strong", "Have it judged again.")
		tried.lists("blink")
	}
}

func TestAJudgesWordsStayText(t *testing.T) {
	s := repoSite(t, judgedClocks)
	for _, address := range []string{"/plan", "/overlaps", link.Pair(s.id("clock"), s.id("now"))} {
		s.page(address).has("main", "<blink>Both</blink> tell the time.")
		s.page(address).lists("blink")
	}
	s.page(link.Item(s.id("now"))).lists("blink")
}

func TestAJudgedPairThatIsNotListedShowsItsVerdict(t *testing.T) {
	for _, verdict := range []string{"Distinct", "Wrapper"} {
		s := repoSite(t, strings.Replace(judgedClocks, "verdict: conflict", "verdict: "+verdict, 1))
		pair := s.page(link.Pair(s.id("clock"), s.id("now")))
		pair.lists("#trial .level", verdict)
		pair.has(".judged", "a model")
		pair.lists(".proposal")
	}
}

func TestWhenToUseHasItsOwnBoxAndKeepsCounting(t *testing.T) {
	s := repoSite(t, strings.Replace(twoClocks, "description: Shows", "description: A clock.\nwhen_to_use: Shows", 1))
	pair := link.Pair(s.id("time-skill"), s.id("time-agent"))
	s.page(pair).lists("textarea#first", "A clock.")
	s.page(pair).lists("textarea#second_when")
	edited := s.page(pair + "&first=A+watch.&first_when=Shows+the+current+time.")
	edited.has("textarea#first_when", "Shows the current time")
	edited.lists("textarea#first", "A watch.")
	s.page(pair+"&second=Shows+the+current+time.").lists("textarea#first", "A clock.")
	saved := repoSite(t, strings.Replace(twoClocks, "description: Shows", "description: Books rooms.\n# Shows", 1))
	want := saved.page(link.Pair(saved.id("time-skill"), saved.id("time-agent"))).texts("#trial .score")
	for _, when := range []string{"", "&first_when=", "&first_when=+"} {
		s.page(pair+"&first=Books+rooms."+when).lists("#trial .score", want...)
	}
}

func TestAJudgedWrapperWithNoHandoffNamesNoFront(t *testing.T) {
	repo := testenv.Repo(t, twoClocks)
	live, err := index.Start(t.Context(), index.Options{Sources: []string{repo}})
	testenv.Must(t, err)
	unjudged, err := live.Wait(t.Context())
	testenv.Must(t, err)
	answer := verdicts.Answer{Inquiry: shortlistOf(t, live, unjudged)[0], Judged: model.Judged{Verdict: model.RuledWrapper, Reason: "One job."}}
	testenv.Must(t, live.Close())
	testenv.Must(t, verdicts.Record(filepath.Join(repo, verdicts.File), []verdicts.Entry{answer.Entry()}))
	s := newSite(t, Options{}, repo)
	for _, name := range []string{"time-skill", "time-agent"} {
		s.page(link.Item(s.id(name))).lists("aside .side-note[href*=pair]", "judged wrapper")
	}
}

func TestTheEntryOnAnItemsPageSettlesItsCall(t *testing.T) {
	files := testenv.File(".claude/commands/publish.md", "1. Use the `polish-prose` skill.") + testenv.Skill("polish-prose", "Polish a draft.")
	s := repoSite(t, files)
	entries := s.page(link.Item(s.id("publish"))).texts("details.unsettled pre")
	if len(entries) != 1 {
		t.Fatalf("the page offers %q", entries)
	}
	key := strings.Fields(entries[0])[2]
	settled := repoSite(t, files+testenv.File(verdicts.File, "version: 2\nverdicts:\n  - {call: "+key+", verdict: call}"))
	settled.page(link.Item(settled.id("publish"))).lists("details.unsettled")
}

func shortlistOf(t *testing.T, live *index.Live, s *index.Snapshot) []verdicts.Inquiry {
	t.Helper()
	pending, err := judge.Pending(s)
	if err != nil {
		t.Fatal(err)
	}
	return pending
}
