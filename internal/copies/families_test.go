package copies_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func invoiceFile(name, text string) string {
	return testenv.File(".claude/skills/invoices/"+name, text)
}

func onlyFamily(t *testing.T, s *index.Snapshot) copies.FamilyDetail {
	t.Helper()
	if len(s.Families) != 1 {
		t.Fatalf("got the families %v", s.Families)
	}
	detail, err := copies.Family(s, s.Families[0].ID, "", "", question.Page{})
	testenv.Must(t, err)
	return detail
}

func TestAFamilysDiffCoversTheWholeFolder(t *testing.T) {
	original := testenv.Invoices + invoiceFile("old.md", "Old.") + invoiceFile("same.md", "Same.")
	drifted := testenv.Invoices + "Sort by date.\n" + invoiceFile("refs/new.md", "New.") + invoiceFile("same.md", "Same.")
	s := indextest.Snapshot(t, original, original, drifted)
	detail := onlyFamily(t, s)
	testenv.Equal(t, "variants", testenv.ListOf(detail.Members, func(c copies.Copy) string { return fmt.Sprint(c.Repo, c.Variant) }), "one1, three2, two1")
	testenv.Equal(t, "compared", detail.From.Repo+" "+detail.To.Repo, "one three")
	testenv.Equal(t, "files", testenv.ListOf(detail.Diffs, func(d copies.FileDiff) string { return d.Path + " " + d.Change }),
		"SKILL.md changed, old.md removed, refs/new.md added")
	testenv.Contains(t, detail.Diffs[0].Hunks, "\n+Sort by date.\n")

	alike, err := copies.Family(s, detail.Family.ID, detail.Members[2].ID, detail.Members[0].ID, question.Page{})
	testenv.Must(t, err)
	testenv.Equal(t, "diffs of two alike", len(alike.Diffs), 0)
	_, err = copies.Family(s, detail.Family.ID, "stranger", "", question.Page{})
	testenv.Equal(t, "a stranger", errors.Is(err, question.ErrNotFound), true)
}

func TestAScriptChangedAtTheSameSizeShowsInTheDiff(t *testing.T) {
	detail := onlyFamily(t, indextest.Snapshot(t, testenv.Invoices+invoiceFile("run.sh", "sleep 1"), testenv.Invoices+invoiceFile("run.sh", "sleep 9")))
	testenv.Contains(t, testenv.ListOf(detail.Diffs, func(d copies.FileDiff) string { return d.Hunks }), "-sleep 1\n+sleep 9\n")
	testenv.Equal(t, "identical", detail.Family.Identical, false)
}

func TestAHugeDiffIsCut(t *testing.T) {
	data := func(line string) string {
		return invoiceFile("data.txt", strings.Repeat(strings.Repeat(line, 500)+"\n", 200))
	}
	diff := onlyFamily(t, indextest.Snapshot(t, testenv.Invoices+data("a"), testenv.Invoices+data("b"))).Diffs[0]
	testenv.Equal(t, "within the limit", len(diff.Hunks) <= 96<<10, true)
	testenv.Contains(t, diff.Omitted, "too long")
}

func TestFamiliesAreListedDriftedFirst(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Invoices+testenv.TimeSkill, testenv.Invoices, testenv.TimeSkill+"Add the zone.\n")
	for filter, want := range map[copies.Query]string{
		{}: "time-skill [one three], invoices [one two]", {State: "identical"}: "invoices [one two]", {Repo: "three"}: "time-skill [one three]",
	} {
		list, err := filter.Answer(t.Context(), s)
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprint(filter),
			testenv.ListOf(list.Families, func(f copies.FamilySummary) string { return fmt.Sprint(f.First.Name, " ", f.Repos) }), want)
	}
	testenv.Equal(t, "copies as rivals", len(s.Overlaps), 0)
}

func TestRepeatedFilesCountDifferentSkillsOnly(t *testing.T) {
	script, terms := strings.Repeat("echo shared\n", 20), strings.Repeat("Terms. ", 40)
	first := testenv.Invoices + invoiceFile("lib.sh", script) + invoiceFile("own.md", terms+"!") + invoiceFile("LICENSE", terms) +
		invoiceFile("stub.py", "")
	second := testenv.TimeSkill
	for name, text := range map[string]string{"renamed.sh": script, "lookalike.sh": strings.ToUpper(script), "LICENSE": terms, "stub.py": ""} {
		second += testenv.File(".claude/skills/time-skill/"+name, text)
	}
	files := copies.ListRepeatedFiles(indextest.Snapshot(t, first+second, first), question.Page{}).Files
	testenv.Equal(t, "files", testenv.ListOf(files, func(f copies.RepeatedFile) string { return fmt.Sprint(f.Name, " ", f.Count) }), "lib.sh 2")
}
