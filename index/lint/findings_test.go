package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func keys(findings []model.Finding) (keys []string) {
	for _, f := range findings {
		keys = append(keys, f.Key)
	}
	return keys
}

func TestAKeyOutlastsMovedLinesAndNewNeighbours(t *testing.T) {
	before := keys(Run(input(t, skillSaying("[a](references/a.md)"))))
	after := keys(Run(input(t, skillSaying("[b](references/b.md)\n\nSee [this](references/a.md)."))))
	if len(before) != 1 || len(after) != 2 || after[1] != before[0] || after[0] == before[0] {
		t.Errorf("got %v, then %v", before, after)
	}
}

func TestFindingsWithOneSubjectHaveKeysOfTheirOwn(t *testing.T) {
	got := keys(Run(input(t, skill(describes+"\nmodel: haiku\nmodel: opus\nmodel: sonnet"))))
	if len(got) != 2 || got[0] == got[1] {
		t.Errorf("got %v", got)
	}
}

func TestWordingNeitherGroupsNorPartsFindings(t *testing.T) {
	outcome := func(wording func(int) string) []string {
		var findings []model.Finding
		for i := range gatherFrom {
			findings = append(findings, model.Finding{Rule: "unknown-tool", Path: fmt.Sprint(i), Subject: "git", Message: wording(i)})
		}
		for i, subject := range []string{"a.md", "a.md", "b.md"} {
			findings = append(findings, model.Finding{Rule: "broken-link", Path: "0", Subject: subject, Message: wording(i)})
		}
		findings = sortAndDeduplicateFindings(findings)
		model.SetFindingKeys(findings)
		return keys(mergeFindingsWithSameSubject(findings))
	}
	alike, unlike := outcome(func(int) string { return "Wrong." }), outcome(func(i int) string { return fmt.Sprint("Wording ", -i) })
	if len(alike) != 3 || !slices.Equal(alike, unlike) {
		t.Errorf("got %v and %v", alike, unlike)
	}
}

// reread reads a folder with what a table remembers.
func reread(t *testing.T, dir string, table *cache.Memo) ([]*model.Item, []model.Finding) {
	t.Helper()
	defer table.Sweep()
	in := read(t, dir)
	in.Catalog, in.Memo = resolve.Build("repo", in.Tree, discover.Scan(in.Tree, "repo"), nil, table), table
	in.Edges = calls.Edges(in.Items, in.Contexts, table)
	return in.Items, Run(in)
}

// The examples use the same few paths, so each is an edit of the one before.
func TestAWarmTableChangesNoReading(t *testing.T) {
	table := new(cache.Memo)
	for _, doc := range Rules() {
		for _, example := range []string{doc.Failing, doc.Passing} {
			dir := extract(t, example)
			wantItems, wantFindings := reread(t, dir, nil)
			for range 2 {
				if items, findings := reread(t, dir, table); !reflect.DeepEqual(items, wantItems) || !slices.Equal(findings, wantFindings) {
					t.Errorf("%s: got %+v, want %+v, or the items differ", doc.ID, findings, wantFindings)
				}
			}
		}
	}
}

func TestReadingsShareTheTextOfUnchangedFiles(t *testing.T) {
	dir, table := testenv.Repo(t, skill(describes)+file(".claude/skills/notes/a.md", "Be brief.")), new(cache.Memo)
	before, _ := reread(t, dir, table)
	if err := os.WriteFile(filepath.Join(dir, ".claude/skills/notes/b.md"), []byte("New."), 0o600); err != nil {
		t.Fatal(err)
	}
	after, _ := reread(t, dir, table)
	if len(before[0].Files) != 1 || len(after[0].Files) != 2 {
		t.Fatalf("got %v, then %v", before[0].Files, after[0].Files)
	}
	shared := func(a, b string) bool { return unsafe.StringData(a) == unsafe.StringData(b) }
	if !shared(before[0].Source, after[0].Source) || !shared(before[0].Files[0].Text, after[0].Files[0].Text) {
		t.Error("an unchanged file was parsed again")
	}
}
