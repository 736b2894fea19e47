package index

import (
	"errors"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func candidateNames(list []model.Candidate) string {
	return listOf(list, func(c model.Candidate) string { return c.Name })
}

func TestANearTieNamesTheLighterSkill(t *testing.T) {
	answer, err := snapshotOf(t, timeSkill+timeAgent+invoices).Respond("what time is it?", "")
	must(t, err)
	equal(t, "candidates", len(answer.Candidates), 2)
	contains(t, answer.Note, "time-skill runs inline, so it is lighter than the agent time-agent")

	answer, err = snapshotOf(t, skillFile("time-skill", tellsTime, "context: fork", "")+timeAgent).Respond("what time is it?", "")
	must(t, err)
	contains(t, answer.Note, "A near tie: Claude may pick")
}

func TestWhatCannotStartIsListedApartWithItsReason(t *testing.T) {
	for reason, archive := range map[string]string{
		"It waits for /now":       commandFile("now", tellsTime, manual, ""),
		"this one lies deeper":    skillFile("deep/now", tellsTime),
		"skillOverrides sets it ": skillFile("now", tellsTime) + fileAt(".claude/settings.json", `{"skillOverrides": {"now": "name-only"}}`),
	} {
		answer, err := snapshotOf(t, timeAgent+archive).Respond("what time is it?", "")
		must(t, err)
		equal(t, "candidates", candidateNames(answer.Candidates), "time-agent")
		contains(t, listOf(answer.Apart, func(c model.Candidate) string { return c.Reason }), reason)
		equal(t, "note", answer.Note, "")
	}
}

func TestAManualItemDoesNotHideAWeakerCandidate(t *testing.T) {
	s := snapshotOf(t, commandFile("deploy-staging", "Deploy to staging.", manual, "")+
		skillFile("ship", "Builds the service, runs its checks and deploys it to staging or production."))
	answer, err := s.Respond("deploy to staging", "")
	must(t, err)
	equal(t, "candidates", candidateNames(answer.Candidates), "ship")
}

func TestAChanceWordIsAnsweredByNobody(t *testing.T) {
	s := snapshotOf(t, timeSkill+invoices+skillFile("commit-message", "Writes a Conventional Commits message for the staged changes."))
	for request, want := range map[string]string{"deploy to staging": "", "commit what is staged": "commit-message"} {
		answer, err := s.Respond(request, "")
		must(t, err)
		equal(t, request, candidateNames(answer.Candidates), want)
		equal(t, "nobody", answer.Nobody, want == "")
	}
}

func TestOnlyTheListingsOfTheChosenContextRespond(t *testing.T) {
	s := snapshotOf(t, invoices+definitionAt("web/.claude/skills/clock/SKILL.md", tellsTime))
	for _, c := range []struct{ request, context, want string }{
		{"what time is it?", ".", ""},
		{"what time is it?", "web", "clock"},
		{"export the unpaid invoices", "web", "invoices"},
		{"query the billing ledger", ".", ""}, // words of the body
	} {
		answer, err := s.Respond(c.request, contextOf(t, s, c.context))
		must(t, err)
		equal(t, c.request+" in "+c.context, candidateNames(answer.Candidates), c.want)
	}
	_, err := s.Respond("time", "gone")
	equal(t, "an unknown context", errors.Is(err, ErrNotFound), true)
}
