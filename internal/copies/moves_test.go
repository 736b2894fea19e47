package copies

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAMoveIsFoundByContentAndThenByName(t *testing.T) {
	h := &git.History{Entries: []git.Entry{{Changes: []git.Change{
		{Path: "new/a/SKILL.md", Added: true, Object: "1"},
		{Path: "new/b/SKILL.md", Added: true, Object: "edited"},
		{Path: "new/c.md", Added: true, Object: "1"},
		{Path: "kept/a/SKILL.md", Object: "1"},
		{Path: "old/a/SKILL.md", Deleted: true, Object: "2"},
		{Path: "old/b/SKILL.md", Deleted: true, Object: "1"},
		{Path: "older/b/SKILL.md", Deleted: true, Object: "1"},
	}}}}
	for file, want := range map[string]string{
		"new/a/SKILL.md": "old/b/SKILL.md", "new/b/SKILL.md": "old/b/SKILL.md", "new/c.md": "", "kept/a/SKILL.md": "", "absent.md": "",
	} {
		testenv.Equal(t, file, changesAt(h, 0).movedFrom(file), want)
	}
}

func BenchmarkBulkMove(b *testing.B) {
	var added, deleted []git.Change
	for i := range 4000 {
		added = append(added, git.Change{Path: fmt.Sprintf("new/s%d/SKILL.md", i), Added: true, Object: fmt.Sprint(i)})
		deleted = append(deleted, git.Change{Path: fmt.Sprintf("old/s%d/SKILL.md", i), Deleted: true, Object: fmt.Sprint(i)})
	}
	for b.Loop() {
		h := &git.History{Entries: []git.Entry{{Changes: slices.Concat(added, deleted)}}}
		for i, change := range added {
			if got := changesAt(h, 0).movedFrom(change.Path); got != deleted[i].Path {
				b.Fatalf("%s came from %q", change.Path, got)
			}
		}
	}
}
