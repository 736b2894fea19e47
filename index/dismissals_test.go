package index

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func offeredEntry(t *testing.T, s *Snapshot, a, b string) string {
	t.Helper()
	trial, err := s.TryPair(idOf(t, s, a), idOf(t, s, b), nil, nil)
	must(t, err)
	return trial.Pair.Dismissal
}

func configFindings(s *Snapshot) (text string) {
	for _, f := range s.Findings {
		if f.Path == ".skillatlas.yaml" && f.Silenced == "" {
			text += fmt.Sprintf("%s:%d %s\n", f.Rule, f.Line, f.Message)
		}
	}
	return text
}

func dismissals(s *Snapshot) string {
	return listOf(s.Overlaps, func(o model.Overlap) string { return o.Dismissed })
}

func TestOfferedEntriesWorkAsPasted(t *testing.T) {
	const exports = "Exports unpaid invoices to a spreadsheet for the accountant."
	repo := timeSkill + timeAgent + invoices +
		definitionAt(`.claude/agents/it's #1 发票.md`, exports, "name: invoice-agent", "Export the invoices.")
	before := snapshotOf(t, repo)
	first, second := offeredEntry(t, before, "time-skill", "time-agent"), offeredEntry(t, before, "invoice-agent", "invoices")
	for _, pasted := range []string{first + second, first + "\n" + first + second, "version: 1\nexclude: [tmp/]\n" + second + first} {
		s := snapshotOf(t, repo+fileAt(".skillatlas.yaml", pasted))
		equal(t, pasted, dismissals(s), "Both are wanted., Both are wanted.")
		equal(t, "findings", configFindings(s), "")
		equal(t, "open clusters", s.ListOverlaps(OverlapFilter{}).Total, 0)
		equal(t, "dismissed clusters", s.ListOverlaps(OverlapFilter{Dismissed: true}).Total, 2)
		detail, err := s.Detail(idOf(t, s, "invoices"))
		must(t, err)
		equal(t, "rivals", len(detail.Rivals), 0)
	}
}

func TestADismissalAcrossRepositories(t *testing.T) {
	entry := fileAt(".skillatlas.yaml", offeredEntry(t, snapshotOf(t, timeSkill, timeAgent), "time-skill", "time-agent"))
	equal(t, "with both", dismissals(snapshotOf(t, timeSkill+entry, timeAgent)), "Both are wanted.")
	equal(t, "checked alone", configFindings(snapshotOf(t, timeSkill+entry)), "")

	meddling := fileAt(".skillatlas.yaml",
		"version: 1\ndismiss:\n  - {a: 'one:.claude/skills/time-skill', b: 'one:.claude/agents/time-agent.md', reason: Mine.}")
	s := snapshotOf(t, timeSkill+timeAgent, meddling)
	equal(t, "from a third party", dismissals(s), "")
	contains(t, configFindings(s), "only pairs with one of its own items")
}

const dismissesTime = "version: 1\ndismiss:\n  - a: .claude/skills/time-skill/\n    b: ./.claude/agents/time-agent.md\n    reason: Fine."

func TestADismissalMayNameAFolderBehindALink(t *testing.T) {
	linked := strings.Replace(timeSkill, ".claude", ".agents", 1) + "-- .claude/skills -> ../.agents/skills --\n"
	equal(t, "dismissals", dismissals(snapshotOf(t, linked+timeAgent+fileAt(".skillatlas.yaml", dismissesTime))), "Fine.")
}

func TestStaleDismissalsAreReported(t *testing.T) {
	entry := fileAt(".skillatlas.yaml", dismissesTime)
	contains(t, configFindings(snapshotOf(t, timeSkill+entry)),
		"stale-dismissal:3 This entry dismisses nothing. There is no item at .claude/agents/time-agent.md.")
	settled := skillFile("time-skill", tellsTime, manual, "") + timeAgent + entry
	contains(t, configFindings(snapshotOf(t, settled)), "time-skill and time-agent no longer overlap")
	equal(t, "silenced", configFindings(snapshotOf(t, settled+"silence: [{rule: stale-dismissal, reason: On a branch.}]\n")), "")
}

func TestSilencingAConflictPointsToDismiss(t *testing.T) {
	s := snapshotOf(t, fileAt(".skillatlas.yaml", "version: 1\nsilence: [{rule: description-conflict, reason: Fine.}]"))
	contains(t, configFindings(s), "under dismiss")
}
