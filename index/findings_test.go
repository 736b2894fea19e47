package index

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func faulty(t *testing.T) *Snapshot {
	t.Helper()
	var cut string
	for i := range 5 {
		cut += skillFile(fmt.Sprint("post", i), "Posts to #news")
	}
	return snapshotOf(t, cut+commandFile("help", "Lists our runbooks.")+fileAt(".claude/settings.json", "{"),
		cut+fileAt(".skillatlas.yaml", "version: 1\nsilence: [{rule: cut-by-hash, path: .claude/skills/post0, reason: Meant.}]"))
}

func TestFindingsAreGroupedByRuleAndRepository(t *testing.T) {
	s := faulty(t)
	list := s.ListFindings(FindingFilter{})
	equal(t, "rules", listOf(list.Rules, func(r model.RuleCount) string {
		return fmt.Sprintf("%s %d (%s)", r.Rule, len(r.First), countsOf(r.Repos))
	}),
		"invalid-settings 1 (one 1), cut-by-hash 3 (one 5, two 4), builtin-clash 1 (one 1)")
	equal(t, "silenced", list.Silenced, 1)
	for filter, want := range map[FindingFilter]int{
		{Repo: "two"}: 4, {Severity: model.Note}: 1, {Rule: "cut-by-hash", Repo: "one"}: 5, {Silenced: true}: 1, {Item: idOf(t, s, "help")}: 1,
	} {
		equal(t, fmt.Sprint(filter), s.ListFindings(filter).Total, want)
	}
}

func TestTheOverviewShowsOneFindingOfEachRuleButNoNotes(t *testing.T) {
	overview := faulty(t).Overview()
	equal(t, "findings", listOf(overview.WorstFindings, func(f model.Finding) string { return f.Rule }), "invalid-settings, cut-by-hash")
	equal(t, "counts", countsOf(overview.Findings), "error 1, warning 9, note 1")
}

func TestAReadmeIsNoMainFlow(t *testing.T) {
	const steps = "1. Use the `drafter` agent to write it.\n2. Use the `fact-checker` agent to check it.\n3. Use the `copy-editor` agent."
	agents := agentFile("drafter", "Writes a draft.") + agentFile("fact-checker", "Checks facts.") + agentFile("copy-editor", "Mends commas.")
	for name, want := range map[string]int{"publish": 1, "README": 0} {
		if got := snapshotOf(t, agents+commandFile(name, "Publishes an article.", steps)).Overview().MainFlows; len(got) != want {
			t.Errorf("%s: %d main flows", name, len(got))
		}
	}
}
