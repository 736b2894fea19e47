package rivals_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestATrialRescoresAndChangesNothing(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Invoices)
	a, b := indextest.ID(t, s, "time-skill"), indextest.ID(t, s, "time-agent")
	edited, err := rivals.TryPair(s, a, b, rivals.Wording{Description: nil}, rivals.Wording{Description: new("Schedules meetings in the shared calendar.")})
	testenv.Must(t, err)
	testenv.Equal(t, "the score falls", edited.Pair.Score < edited.Before.Score, true)
	testenv.Equal(t, "before", edited.Before.Level, model.Conflict)

	// A browser sends a text box back with other line ends.
	same, err := rivals.TryPair(s, a, b, rivals.Wording{Description: new(testenv.TellsTime + "\r\n")}, rivals.Wording{Description: nil})
	testenv.Must(t, err)
	testenv.Equal(t, "unedited", same.Pair.Score, s.Overlaps[0].Score)
	testenv.Equal(t, "the description", same.SecondText, testenv.TellsTime)
	testenv.Equal(t, "quoted", fmt.Sprint(same.Pair.Quoted), "[what time is it]")
}

func TestBadTrialsAreRefused(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent)
	a, b := indextest.ID(t, s, "time-skill"), indextest.ID(t, s, "time-agent")
	_, err := rivals.TryPair(s, a, a, rivals.Wording{Description: nil}, rivals.Wording{Description: nil})
	testenv.Equal(t, "one item twice", errors.Is(err, question.ErrInvalid), true)
	_, err = rivals.TryPair(s, a, "gone", rivals.Wording{Description: nil}, rivals.Wording{Description: nil})
	testenv.Equal(t, "an unknown item", errors.Is(err, question.ErrNotFound), true)
	_, err = rivals.TryPair(s, a, b, rivals.Wording{Description: new(strings.Repeat("a", 16<<10+1))}, rivals.Wording{Description: nil})
	testenv.Equal(t, "a huge text", errors.Is(err, question.ErrInvalid), true)
}

func TestAdviceNeverBreaksWhatWorks(t *testing.T) {
	for name, c := range map[string]struct {
		archive    string
		makeManual bool
	}{
		"a free skill":        {testenv.TimeSkill, true},
		"a preloaded skill":   {testenv.TimeSkill + testenv.Agent("planner", "Plans sprints.", "skills: [time-skill]", ""), false},
		"a skill, no slash":   {testenv.Skill("time-skill", testenv.TellsTime, "user-invocable: false", ""), false},
		"an agent, not skill": {testenv.Agent("time-skill", `Tells the current time of each office, when the user asks "what time is it?".`), false},
	} {
		s := indextest.Snapshot(t, c.archive+testenv.TimeAgent)
		trial, err := rivals.TryPair(s, indextest.ID(t, s, "time-skill"), indextest.ID(t, s, "time-agent"), rivals.Wording{Description: nil}, rivals.Wording{Description: nil})
		testenv.Must(t, err)
		actions := testenv.ListOf(trial.Pair.Advice, func(a rivals.Advice) string { return a.Action })
		testenv.Contains(t, actions, "Merge them")
		testenv.Equal(t, name, strings.Contains(actions, "manual"), c.makeManual)
	}
}

func TestAManualItemStaysSettledUnderEdits(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeAgent+testenv.Command("now", testenv.TellsTime, testenv.Manual, ""))
	trial, err := rivals.TryPair(s, indextest.ID(t, s, "now"), indextest.ID(t, s, "time-agent"), rivals.Wording{Description: new(testenv.TellsTime + " Always.")}, rivals.Wording{Description: nil})
	testenv.Must(t, err)
	testenv.Equal(t, "level", trial.Pair.Level, "")
	testenv.Equal(t, "an entry that would be stale", trial.Pair.Dismissal, "")
}

func TestATrialScoresAsTheSavedFileWould(t *testing.T) {
	const when = "when_to_use: When someone needs the time in an office."
	others := testenv.TimeAgent + testenv.Invoices + testenv.Skill("zones", "Converts a time between the zones of each office.")
	s := indextest.Snapshot(t, testenv.Skill("time-skill", testenv.TellsTime, when, "")+others)
	for _, text := range []string{"Shows the current hour and date of an office.", "Tells the current time, and converts zones."} {
		wording := rivals.Wording{Description: &text, WhenToUse: new(strings.TrimPrefix(when, "when_to_use: "))}
		trial, err := rivals.TryPair(s, indextest.ID(t, s, "time-skill"), indextest.ID(t, s, "time-agent"), wording, rivals.Wording{})
		testenv.Must(t, err)
		saved := indextest.Snapshot(t, testenv.Skill("time-skill", text, when, "")+others)
		want, err := rivals.TryPair(saved, indextest.ID(t, saved, "time-skill"), indextest.ID(t, saved, "time-agent"), rivals.Wording{Description: nil}, rivals.Wording{Description: nil})
		testenv.Must(t, err)
		testenv.Equal(t, text, trial.Pair.Score, want.Pair.Score)
		testenv.Equal(t, "level", trial.Pair.Level, want.Pair.Level)
	}
}

func TestAJudgedPairSharesNoCluster(t *testing.T) {
	files := testenv.TimeSkill + testenv.TimeAgent + testenv.Command("clock", `Gives the current time in each office when asked "what time is it?".`)
	live, s := indextest.Live(t, files)
	clusters := func(s *index.Snapshot) string {
		return testenv.ListOf(rivals.List(s, rivals.Query{Level: model.Conflict}).Clusters, func(c rivals.Cluster) string {
			return fmt.Sprint(c.Worst.Standing(), " +", len(c.Others))
		})
	}
	testenv.Equal(t, "unjudged", clusters(s), "possible conflict +2")
	s = indextest.Snapshot(t, files+recorded(t, answersTo(shortlistOf(t, live, s)[2:], model.RuledConflict)))
	testenv.Equal(t, "one judged", clusters(s), "conflict +0, possible conflict +1")
}

func TestAJudgedConflictLeadsWhateverItsScope(t *testing.T) {
	const billing = "Creates and sends invoices to customers, with tax and due dates."
	files := testenv.TimeSkill + testenv.TimeAgent + strings.Replace(testenv.Skill("bill", billing, "", "Fill in the template."), "-- ", "-- web/", 1) +
		strings.Replace(testenv.Agent("biller", billing+" Daily.", "", "Ask the ledger first."), "-- ", "-- api/", 1)
	live, s := indextest.Live(t, files)
	apart := slices.DeleteFunc(shortlistOf(t, live, s), func(i verdicts.Inquiry) bool { return i.A.Name[0] != 'b' || i.B.Name[0] != 'b' })
	s = indextest.Snapshot(t, files+recorded(t, answersTo(apart, model.RuledConflict)))
	testenv.Equal(t, "order", testenv.ListOf(overview.Of(s).WorstOverlaps, func(c rivals.Cluster) string {
		return fmt.Sprint(c.Worst.Standing(), " in ", c.Worst.Scope)
	}), "conflict in repo, possible conflict in context")
}

func TestATriedDescriptionAloneStandsForWhenToUseToo(t *testing.T) {
	const when, tried = "When someone needs the time.", "Books rooms."
	s := indextest.Snapshot(t, testenv.Skill("time-skill", testenv.TellsTime, "when_to_use: "+when, "")+testenv.TimeAgent)
	a, b := indextest.ID(t, s, "time-skill"), indextest.ID(t, s, "time-agent")
	for _, text := range []*string{nil, new(testenv.TellsTime + "\r\n" + when)} {
		same, err := rivals.TryPair(s, a, b, rivals.Wording{Description: text}, rivals.Wording{Description: nil})
		testenv.Must(t, err)
		testenv.Equal(t, "the whole text", same.FirstText, testenv.TellsTime+" "+when)
		testenv.Equal(t, "its parts", same.FirstDescription+"|"+*same.FirstWhenToUse, testenv.TellsTime+"|"+when)
		testenv.Equal(t, "unedited", same.Pair.Score, same.Before.Score)
	}
	edited, err := rivals.TryPair(s, a, b, rivals.Wording{Description: new(tried)}, rivals.Wording{Description: nil})
	testenv.Must(t, err)
	testenv.Equal(t, "replaced", edited.FirstText, tried)
}
