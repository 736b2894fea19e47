package rivals_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func offeredEntry(t *testing.T, s *index.Snapshot, a, b string) string {
	t.Helper()
	trial, err := rivals.TryPair(s, indextest.ID(t, s, a), indextest.ID(t, s, b), rivals.Wording{Description: nil}, rivals.Wording{Description: nil})
	testenv.Must(t, err)
	return trial.Pair.Dismissal
}

func configFindings(s *index.Snapshot) (text string) {
	for _, f := range s.Findings {
		if f.Path == ".skillatlas.yaml" && f.Silenced == "" {
			text += fmt.Sprintf("%s:%d %s\n", f.Rule, f.Line, f.Message)
		}
	}
	return text
}

func dismissals(s *index.Snapshot) string {
	return testenv.ListOf(s.Overlaps, func(o model.Overlap) string { return o.Dismissed })
}

func TestOfferedEntriesWorkAsPasted(t *testing.T) {
	const exports = "Exports unpaid invoices to a spreadsheet for the accountant."
	repo := testenv.TimeSkill + testenv.TimeAgent + testenv.Invoices +
		testenv.Definition(`.claude/agents/it's #1 发票.md`, exports, "name: invoice-agent", "Export the invoices.")
	before := indextest.Snapshot(t, repo)
	first, second := offeredEntry(t, before, "time-skill", "time-agent"), offeredEntry(t, before, "invoice-agent", "invoices")
	for _, pasted := range []string{first + second, first + "\n" + first + second, "version: 1\nexclude: [tmp/]\n" + second + first} {
		s := indextest.Snapshot(t, repo+testenv.File(".skillatlas.yaml", pasted))
		testenv.Equal(t, pasted, dismissals(s), "Both are wanted., Both are wanted.")
		testenv.Equal(t, "findings", configFindings(s), "")
		testenv.Equal(t, "open clusters", rivals.List(s, rivals.Query{}).Total, 0)
		testenv.Equal(t, "dismissed clusters", rivals.List(s, rivals.Query{Dismissed: true}).Total, 2)
		detail, err := detail.Of(s, indextest.ID(t, s, "invoices"))
		testenv.Must(t, err)
		testenv.Equal(t, "rivals", len(detail.Rivals), 0)
	}
}

func TestADismissalAcrossRepositories(t *testing.T) {
	entry := testenv.File(".skillatlas.yaml", offeredEntry(t, indextest.Snapshot(t, testenv.TimeSkill, testenv.TimeAgent), "time-skill", "time-agent"))
	testenv.Equal(t, "with both", dismissals(indextest.Snapshot(t, testenv.TimeSkill+entry, testenv.TimeAgent)), "Both are wanted.")
	testenv.Equal(t, "checked alone", configFindings(indextest.Snapshot(t, testenv.TimeSkill+entry)), "")

	meddling := testenv.File(".skillatlas.yaml",
		"version: 1\ndismiss:\n  - {a: 'one:.claude/skills/time-skill', b: 'one:.claude/agents/time-agent.md', reason: Mine.}")
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent, meddling)
	testenv.Equal(t, "from a third party", dismissals(s), "")
	testenv.Contains(t, configFindings(s), "only pairs with one of its own items")
}

const dismissesTime = "version: 1\ndismiss:\n  - a: .claude/skills/time-skill/\n    b: ./.claude/agents/time-agent.md\n    reason: Fine."

func TestADismissalMayNameAFolderBehindALink(t *testing.T) {
	linked := strings.Replace(testenv.TimeSkill, ".claude", ".agents", 1) + "-- .claude/skills -> ../.agents/skills --\n"
	testenv.Equal(t, "dismissals", dismissals(indextest.Snapshot(t, linked+testenv.TimeAgent+testenv.File(".skillatlas.yaml", dismissesTime))), "Fine.")
}

func TestStaleDismissalsAreReported(t *testing.T) {
	entry := testenv.File(".skillatlas.yaml", dismissesTime)
	testenv.Contains(t, configFindings(indextest.Snapshot(t, testenv.TimeSkill+entry)),
		"stale-dismissal:3 This entry dismisses nothing. There is no item at .claude/agents/time-agent.md.")
	settled := testenv.Skill("time-skill", testenv.TellsTime, testenv.Manual, "") + testenv.TimeAgent + entry
	testenv.Contains(t, configFindings(indextest.Snapshot(t, settled)), "time-skill and time-agent no longer overlap")
	testenv.Equal(t, "silenced", configFindings(indextest.Snapshot(t, settled+"silence: [{rule: stale-dismissal, reason: On a branch.}]\n")), "")
}

func TestSilencingAConflictPointsToDismiss(t *testing.T) {
	s := indextest.Snapshot(t, testenv.File(".skillatlas.yaml", "version: 1\nsilence: [{rule: description-conflict, reason: Fine.}]"))
	testenv.Contains(t, configFindings(s), "under `dismiss`")
}

func TestADismissalCoversTheCopiesOfItsPair(t *testing.T) {
	pair := testenv.TimeSkill + testenv.TimeAgent
	copied := strings.ReplaceAll(pair, "-- .claude", "-- web/.claude")
	entry := testenv.File(".skillatlas.yaml", dismissesTime)
	s := indextest.Snapshot(t, pair+copied+entry)
	testenv.Equal(t, "open pairs", rivals.List(s, rivals.Query{}).Pairs, 0)
	testenv.Equal(t, "findings", configFindings(s), "")

	s = indextest.Snapshot(t, pair+entry, pair)
	open := rivals.List(s, rivals.Query{})
	testenv.Equal(t, "open in the other repository", testenv.ListOf(open.Clusters, func(c rivals.Cluster) string {
		return c.Worst.First.Repo + " " + c.Worst.Second.Repo
	}), "two two")
}
