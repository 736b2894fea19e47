package triggers_test

import (
	"errors"
	"testing"

	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

func candidateNames(list []triggers.Candidate) string {
	return testenv.ListOf(list, func(c triggers.Candidate) string { return c.Name })
}

func TestANearTieNamesTheLighterSkill(t *testing.T) {
	answer, err := triggers.Respond(indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Invoices), "what time is it?", "")
	testenv.Must(t, err)
	testenv.Equal(t, "candidates", len(answer.Candidates), 2)
	testenv.Contains(t, answer.Note, "time-skill runs inline, so it is lighter than the agent time-agent")

	answer, err = triggers.Respond(indextest.Snapshot(t, testenv.Skill("time-skill", testenv.TellsTime, "context: fork", "")+testenv.TimeAgent), "what time is it?", "")
	testenv.Must(t, err)
	testenv.Contains(t, answer.Note, "A near tie: Claude may pick")
}

func TestWhatCannotStartIsListedApartWithItsReason(t *testing.T) {
	for reason, archive := range map[string]string{
		"It waits for /now":       testenv.Command("now", testenv.TellsTime, testenv.Manual, ""),
		"this one lies deeper":    testenv.Skill("deep/now", testenv.TellsTime),
		"skillOverrides sets it ": testenv.Skill("now", testenv.TellsTime) + testenv.File(".claude/settings.json", `{"skillOverrides": {"now": "name-only"}}`),
	} {
		answer, err := triggers.Respond(indextest.Snapshot(t, testenv.TimeAgent+archive), "what time is it?", "")
		testenv.Must(t, err)
		testenv.Equal(t, "candidates", candidateNames(answer.Candidates), "time-agent")
		testenv.Contains(t, testenv.ListOf(answer.Apart, func(c triggers.Candidate) string { return c.Reason }), reason)
		testenv.Equal(t, "note", answer.Note, "")
	}
}

func TestAManualItemDoesNotHideAWeakerCandidate(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Command("deploy-staging", "Deploy to staging.", testenv.Manual, "")+
		testenv.Skill("ship", "Builds the service, runs its checks and deploys it to staging or production."))
	answer, err := triggers.Respond(s, "deploy to staging", "")
	testenv.Must(t, err)
	testenv.Equal(t, "candidates", candidateNames(answer.Candidates), "ship")
}

func TestAChanceWordIsAnsweredByNobody(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.Invoices+testenv.Skill("commit-message", "Writes a Conventional Commits message for the staged changes."))
	for request, want := range map[string]string{"deploy to staging": "", "commit what is staged": "commit-message"} {
		answer, err := triggers.Respond(s, request, "")
		testenv.Must(t, err)
		testenv.Equal(t, request, candidateNames(answer.Candidates), want)
		testenv.Equal(t, "nobody", answer.Nobody, want == "")
	}
}

func TestOnlyTheListingsOfTheChosenContextRespond(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Invoices+testenv.Definition("web/.claude/skills/clock/SKILL.md", testenv.TellsTime))
	for _, c := range []struct{ request, context, want string }{
		{"what time is it?", ".", ""},
		{"what time is it?", "web", "clock"},
		{"export the unpaid invoices", "web", "invoices"},
		{"query the billing ledger", ".", ""}, // words of the body
	} {
		answer, err := triggers.Respond(s, c.request, indextest.ContextID(t, s, c.context))
		testenv.Must(t, err)
		testenv.Equal(t, c.request+" in "+c.context, candidateNames(answer.Candidates), c.want)
	}
	_, err := triggers.Respond(s, "time", "gone")
	testenv.Equal(t, "an unknown context", errors.Is(err, question.ErrNotFound), true)
}
