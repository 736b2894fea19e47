package health_test

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func faulty(t *testing.T) *index.Snapshot {
	t.Helper()
	var cut string
	for i := range 5 {
		cut += testenv.Skill(fmt.Sprint("post", i), "Posts to #news")
	}
	return indextest.Snapshot(t, cut+testenv.Command("help", "Lists our runbooks.")+testenv.File(".claude/settings.json", "{"),
		cut+testenv.File(".skillatlas.yaml", "version: 1\nsilence: [{rule: cut-by-hash, path: .claude/skills/post0, reason: Meant.}]"))
}

func TestFindingsAreGroupedByRuleAndRepository(t *testing.T) {
	s := faulty(t)
	list := health.Findings(s, health.FindingsQuery{})
	testenv.Equal(t, "rules", testenv.ListOf(list.Rules, func(r health.RuleCount) string {
		return fmt.Sprintf("%s %d (%s)", r.Rule, len(r.First), indextest.Counts(r.Repos))
	}),
		"invalid-settings 1 (one 1), cut-by-hash 3 (one 5, two 4), builtin-clash 1 (one 1)")
	testenv.Equal(t, "silenced", list.Silenced, 1)
	for filter, want := range map[health.FindingsQuery]int{
		{Repo: "two"}: 4, {Severity: model.Note}: 1, {Rule: "cut-by-hash", Repo: "one"}: 5, {Silenced: true}: 1, {Item: indextest.ID(t, s, "help")}: 1,
	} {
		testenv.Equal(t, fmt.Sprint(filter), health.Findings(s, filter).Total, want)
	}
}

func TestTheOverviewShowsOneFindingOfEachRuleButNoNotes(t *testing.T) {
	overview := overview.Of(faulty(t))
	testenv.Equal(t, "findings", testenv.ListOf(overview.WorstFindings, func(f model.Finding) string { return f.Rule }), "invalid-settings, cut-by-hash")
	testenv.Equal(t, "counts", indextest.Counts(overview.Findings), "error 1, warning 9, note 1")
}

func TestAReadmeIsNoMainFlow(t *testing.T) {
	const steps = "1. Use the `drafter` agent to write it.\n2. Use the `fact-checker` agent to check it.\n3. Use the `copy-editor` agent."
	agents := testenv.Agent("drafter", "Writes a draft.") + testenv.Agent("fact-checker", "Checks facts.") + testenv.Agent("copy-editor", "Mends commas.")
	for name, want := range map[string]int{"publish": 1, "README": 0} {
		if got := overview.Of(indextest.Snapshot(t, agents+testenv.Command(name, "Publishes an article.", steps))).MainFlows; len(got) != want {
			t.Errorf("%s: %d main flows", name, len(got))
		}
	}
}
