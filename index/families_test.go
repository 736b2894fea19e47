package index

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func invoiceFile(name, text string) string { return fileAt(".claude/skills/invoices/"+name, text) }

func onlyFamily(t *testing.T, s *Snapshot) model.FamilyDetail {
	t.Helper()
	if len(s.Families) != 1 {
		t.Fatalf("got the families %v", s.Families)
	}
	detail, err := s.Family(s.Families[0].ID, "", "", model.Window{})
	must(t, err)
	return detail
}

func TestAFamilysDiffCoversTheWholeFolder(t *testing.T) {
	original := invoices + invoiceFile("old.md", "Old.") + invoiceFile("same.md", "Same.")
	drifted := invoices + "Sort by date.\n" + invoiceFile("refs/new.md", "New.") + invoiceFile("same.md", "Same.")
	s := snapshotOf(t, original, original, drifted)
	detail := onlyFamily(t, s)
	equal(t, "variants", listOf(detail.Members, func(c model.Copy) string { return fmt.Sprint(c.Repo, c.Variant) }), "one1, three2, two1")
	equal(t, "compared", detail.From.Repo+" "+detail.To.Repo, "one three")
	equal(t, "files", listOf(detail.Diffs, func(d model.FileDiff) string { return d.Path + " " + d.Change }),
		"SKILL.md changed, old.md removed, refs/new.md added")
	contains(t, detail.Diffs[0].Hunks, "\n+Sort by date.\n")

	alike, err := s.Family(detail.Family.ID, detail.Members[2].ID, detail.Members[0].ID, model.Window{})
	must(t, err)
	equal(t, "diffs of two alike", len(alike.Diffs), 0)
	_, err = s.Family(detail.Family.ID, "stranger", "", model.Window{})
	equal(t, "a stranger", errors.Is(err, ErrNotFound), true)
}

func TestAScriptChangedAtTheSameSizeShowsInTheDiff(t *testing.T) {
	detail := onlyFamily(t, snapshotOf(t, invoices+invoiceFile("run.sh", "sleep 1"), invoices+invoiceFile("run.sh", "sleep 9")))
	contains(t, listOf(detail.Diffs, func(d model.FileDiff) string { return d.Hunks }), "-sleep 1\n+sleep 9\n")
	equal(t, "identical", detail.Family.Identical, false)
}

func TestAHugeDiffIsCut(t *testing.T) {
	data := func(line string) string {
		return invoiceFile("data.txt", strings.Repeat(strings.Repeat(line, 500)+"\n", 200))
	}
	diff := onlyFamily(t, snapshotOf(t, invoices+data("a"), invoices+data("b"))).Diffs[0]
	equal(t, "within the limit", len(diff.Hunks) <= 96<<10, true)
	contains(t, diff.Omitted, "too long")
}

func TestFamiliesAreListedDriftedFirst(t *testing.T) {
	s := snapshotOf(t, invoices+timeSkill, invoices, timeSkill+"Add the zone.\n")
	for filter, want := range map[FamilyFilter]string{
		{}: "time-skill [one three], invoices [one two]", {State: "identical"}: "invoices [one two]", {Repo: "three"}: "time-skill [one three]",
	} {
		equal(t, fmt.Sprint(filter),
			listOf(s.ListFamilies(filter).Families, func(f model.FamilySummary) string { return fmt.Sprint(f.First.Name, " ", f.Repos) }), want)
	}
	equal(t, "copies as rivals", len(s.Overlaps), 0)
}

func TestRepeatedFilesCountDifferentSkillsOnly(t *testing.T) {
	script, terms := strings.Repeat("echo shared\n", 20), strings.Repeat("Terms. ", 40)
	first := invoices + invoiceFile("lib.sh", script) + invoiceFile("own.md", terms+"!") + invoiceFile("LICENSE", terms) +
		invoiceFile("stub.py", "")
	second := timeSkill
	for name, text := range map[string]string{"renamed.sh": script, "lookalike.sh": strings.ToUpper(script), "LICENSE": terms, "stub.py": ""} {
		second += fileAt(".claude/skills/time-skill/"+name, text)
	}
	files := snapshotOf(t, first+second, first).RepeatedFiles(model.Window{}).Files
	equal(t, "files", listOf(files, func(f model.RepeatedFile) string { return fmt.Sprint(f.Name, " ", f.Count) }), "lib.sh 2")
}
