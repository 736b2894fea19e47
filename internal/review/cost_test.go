package review

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestTheCostOfAFolderIsToldOnlyWhereASessionPaysMoreOrLess(t *testing.T) {
	notes := skill("tag-notes", notesHead, notesBody)
	in := func(dir string) string { return strings.Replace(notes, ".claude", dir+"/.claude", 1) }
	readme := file("README.md", "A shop.")
	for name, c := range map[string]struct {
		before, after string
		folders       int
	}{
		"a new skill in a package":   {readme, readme + in("api"), 1},
		"a skill moved to a package": {notes, in("api"), 0},
		"a new fixture":              {readme, readme + in("tests/fixtures/x"), 0},
	} {
		testenv.Equal(t, name, len(reviewOf(t, "", changed(t, c.before, c.after)).Folders), c.folders)
	}
}
