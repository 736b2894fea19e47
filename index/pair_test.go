package index

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestATrialRescoresAndChangesNothing(t *testing.T) {
	s := snapshotOf(t, timeSkill+timeAgent+invoices)
	a, b := idOf(t, s, "time-skill"), idOf(t, s, "time-agent")
	edited, err := s.TryPair(a, b, nil, new("Schedules meetings in the shared calendar."))
	must(t, err)
	equal(t, "the score falls", edited.Pair.Score < edited.Before.Score, true)
	equal(t, "before", edited.Before.Level, model.Conflict)

	// A browser sends a text box back with other line ends.
	same, err := s.TryPair(a, b, new(tellsTime+"\r\n"), nil)
	must(t, err)
	equal(t, "unedited", same.Pair.Score, s.Overlaps[0].Score)
	equal(t, "the description", same.SecondText, tellsTime)
	equal(t, "quoted", fmt.Sprint(same.Pair.Quoted), "[what time is it]")
}

func TestBadTrialsAreRefused(t *testing.T) {
	s := snapshotOf(t, timeSkill+timeAgent)
	a, b := idOf(t, s, "time-skill"), idOf(t, s, "time-agent")
	_, err := s.TryPair(a, a, nil, nil)
	equal(t, "one item twice", errors.Is(err, ErrInvalid), true)
	_, err = s.TryPair(a, "gone", nil, nil)
	equal(t, "an unknown item", errors.Is(err, ErrNotFound), true)
	_, err = s.TryPair(a, b, new(strings.Repeat("a", 16<<10+1)), nil)
	equal(t, "a huge text", errors.Is(err, ErrInvalid), true)
}

func TestAdviceNeverBreaksWhatWorks(t *testing.T) {
	for name, c := range map[string]struct {
		archive    string
		makeManual bool
	}{
		"a free skill":        {timeSkill, true},
		"a preloaded skill":   {timeSkill + agentFile("planner", "Plans sprints.", "skills: [time-skill]", ""), false},
		"a skill, no slash":   {skillFile("time-skill", tellsTime, "user-invocable: false", ""), false},
		"an agent, not skill": {agentFile("time-skill", `Tells the current time of each office, when the user asks "what time is it?".`), false},
	} {
		s := snapshotOf(t, c.archive+timeAgent)
		trial, err := s.TryPair(idOf(t, s, "time-skill"), idOf(t, s, "time-agent"), nil, nil)
		must(t, err)
		actions := listOf(trial.Pair.Advice, func(a model.Advice) string { return a.Action })
		contains(t, actions, "Merge them")
		equal(t, name, strings.Contains(actions, "manual"), c.makeManual)
	}
}

func TestAManualItemStaysSettledUnderEdits(t *testing.T) {
	s := snapshotOf(t, timeAgent+commandFile("now", tellsTime, manual, ""))
	trial, err := s.TryPair(idOf(t, s, "now"), idOf(t, s, "time-agent"), new(tellsTime+" Always."), nil)
	must(t, err)
	equal(t, "level", trial.Pair.Level, "")
	equal(t, "an entry that would be stale", trial.Pair.Dismissal, "")
}

func TestATrialScoresAsTheSavedFileWould(t *testing.T) {
	const when = "when_to_use: When someone needs the time in an office."
	others := timeAgent + invoices + skillFile("zones", "Converts a time between the zones of each office.")
	s := snapshotOf(t, skillFile("time-skill", tellsTime, when, "")+others)
	for _, text := range []string{"Shows the current hour and date of an office.", "Tells the current time, and converts zones."} {
		wording := model.Wording{Description: &text, WhenToUse: new(strings.TrimPrefix(when, "when_to_use: "))}
		trial, err := s.TryWordings(idOf(t, s, "time-skill"), idOf(t, s, "time-agent"), wording, model.Wording{})
		must(t, err)
		saved := snapshotOf(t, skillFile("time-skill", text, when, "")+others)
		want, err := saved.TryPair(idOf(t, saved, "time-skill"), idOf(t, saved, "time-agent"), nil, nil)
		must(t, err)
		equal(t, text, trial.Pair.Score, want.Pair.Score)
		equal(t, "level", trial.Pair.Level, want.Pair.Level)
	}
}

func TestAJudgedPairSharesNoCluster(t *testing.T) {
	files := timeSkill + timeAgent + commandFile("clock", `Gives the current time in each office when asked "what time is it?".`)
	live, s := liveOf(t, files)
	clusters := func(s *Snapshot) string {
		return listOf(s.ListOverlaps(OverlapFilter{Level: model.Conflict}).Clusters, func(c model.Cluster) string {
			return fmt.Sprint(c.Worst.Standing(), " +", len(c.Others))
		})
	}
	equal(t, "unjudged", clusters(s), "possible conflict +2")
	s = snapshotOf(t, files+recorded(t, answersTo(shortlistOf(t, live, s)[2:], model.RuledConflict)))
	equal(t, "one judged", clusters(s), "conflict +0, possible conflict +1")
}

func TestAJudgedConflictLeadsWhateverItsScope(t *testing.T) {
	const billing = "Creates and sends invoices to customers, with tax and due dates."
	files := timeSkill + timeAgent + strings.Replace(skillFile("bill", billing, "", "Fill in the template."), "-- ", "-- web/", 1) +
		strings.Replace(agentFile("biller", billing+" Daily.", "", "Ask the ledger first."), "-- ", "-- api/", 1)
	live, s := liveOf(t, files)
	apart := slices.DeleteFunc(shortlistOf(t, live, s), func(i model.Inquiry) bool { return i.A.Name[0] != 'b' || i.B.Name[0] != 'b' })
	s = snapshotOf(t, files+recorded(t, answersTo(apart, model.RuledConflict)))
	equal(t, "order", listOf(s.Overview().WorstOverlaps, func(c model.Cluster) string {
		return fmt.Sprint(c.Worst.Standing(), " in ", c.Worst.Scope)
	}), "conflict in repo, possible conflict in context")
}

func TestATriedDescriptionAloneStandsForWhenToUseToo(t *testing.T) {
	const when, tried = "When someone needs the time.", "Books rooms."
	s := snapshotOf(t, skillFile("time-skill", tellsTime, "when_to_use: "+when, "")+timeAgent)
	a, b := idOf(t, s, "time-skill"), idOf(t, s, "time-agent")
	for _, text := range []*string{nil, new(tellsTime + "\r\n" + when)} {
		same, err := s.TryPair(a, b, text, nil)
		must(t, err)
		equal(t, "the whole text", same.FirstText, tellsTime+" "+when)
		equal(t, "its parts", same.FirstDescription+"|"+*same.FirstWhenToUse, tellsTime+"|"+when)
		equal(t, "unedited", same.Pair.Score, same.Before.Score)
	}
	edited, err := s.TryPair(a, b, new(tried), nil)
	must(t, err)
	equal(t, "replaced", edited.FirstText, tried)
}
