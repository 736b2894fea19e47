package rivals_test

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/testenv/routetest"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

const customersRequest = "tell our customers what is new in the release"

var unlikeSkills = testenv.Skill("announce", "Tell customers what is new in a release.", "Draft the post.") +
	testenv.Skill("mailer", "Send email campaigns to a list.", "Pick the list.") + routetest.Expecting(customersRequest, "announce")

func TestAMisroutedPairLeads(t *testing.T) {
	files := unlikeSkills + testenv.TimeSkill + testenv.TimeAgent + testenv.File(".claude/settings.json", "{")
	routes := routetest.AllTo(t, files, "mailer")
	s := indextest.Snapshot(t, files+routes)
	list := rivals.List(s, rivals.Query{Level: model.Conflict})
	pair := list.Clusters[0].Worst
	testenv.Equal(t, "the first pair", pair.First.Name+" "+pair.Second.Name+" "+pair.Standing(), "announce mailer conflict")
	testenv.Equal(t, "its evidence", pair.Misroutes[0].Request, customersRequest)
	testenv.Equal(t, "all and possible pairs", [2]int{list.Pairs, list.Possible}, [2]int{2, 1})
	testenv.Contains(t, pair.Advice[0].Text, "description of `mailer`")
	testenv.Equal(t, "the item's rival", rivals.Of(s, pair.A)[0].Name, "mailer")
	testenv.Contains(t, plan.Of(s)[0].Evidence[0].Text, "“"+customersRequest+"” went to mailer, not to announce.")

	stale := indextest.Snapshot(t, strings.Replace(files, "to a list", "to any list", 1)+routes)
	testenv.Equal(t, "pairs from a stale route", len(rivals.Misrouted(stale)), 0)
}

func TestARewordingIsTriedAgainstTheTests(t *testing.T) {
	const narrow = "Send email campaigns."
	for name, c := range map[string]struct{ first, want string }{
		"it loses": {"Write blog posts.", "It might lose “" + customersRequest + "”, which would go to nobody instead of announce."},
		"it keeps": {"Tell customers about a release.", ""},
	} {
		s := indextest.Snapshot(t, unlikeSkills+routetest.AllTo(t, unlikeSkills, "announce"))
		trial, err := rivals.TryPair(s, indextest.ID(t, s, "announce"), indextest.ID(t, s, "mailer"),
			rivals.Wording{Description: &c.first}, rivals.Wording{Description: new(narrow)})
		testenv.Must(t, err)
		testenv.Equal(t, name, testenv.ListOf(trial.Shifts, triggers.Shift.String), c.want)
	}
}

func TestAProposalThatLosesARoutedTestIsWithheld(t *testing.T) {
	skills := testenv.Skill("announce", "Tell customers what is new in a release.", "Draft the post.") +
		testenv.Skill("notes", "Tell engineers what is new in a release.", "List the commits.") +
		routetest.Expecting(customersRequest, "announce")
	live, plain := indextest.Live(t, skills)
	for fix, withheld := range map[string]bool{"Write blog posts.": true, "Tell customers what is new in a release, by post.": false} {
		entry := answersTo(shortlistOf(t, live, plain), model.RuledConflict)[0]
		entry.Request, entry.Fix, entry.FixFor = "what is new?", fix, map[bool]string{true: "a", false: "b"}[entry.A.Name == "announce"]
		s := indextest.Snapshot(t, skills+routetest.AllTo(t, skills, "announce", entry))
		pair := rivals.List(s, rivals.Query{Level: model.Conflict}).Clusters[0].Worst
		testenv.Equal(t, fix, [2]bool{pair.Proposal.Withheld, pair.Judged.Fix == ""}, [2]bool{withheld, withheld})
		testenv.Contains(t, pair.Test, "  - request: \"what is new?\"\n    expect: notes\n")
	}
}
