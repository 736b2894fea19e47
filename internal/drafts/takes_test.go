package drafts

import (
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/testenv/routetest"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

func TestTheRequestsThatADraftMightTake(t *testing.T) {
	const request, greedy = "write the release notes for the spring launch", "Write release notes for the spring launch."
	s := indextest.Snapshot(t, testenv.Skill("notes", "Write release notes from the commits since the last tag.", "List them.")+
		testenv.Invoices+routetest.Expecting(request, "notes"))
	for name, c := range map[string]struct {
		draft Draft
		want  string
	}{
		"a greedy draft":      {Draft{Text: greedy}, "It might take “" + request + "” from notes."},
		"another job":         {Draft{Text: "Resize photos for the web."}, ""},
		"the item's new text": {Draft{Text: greedy, Name: "notes"}, ""},
		"a manual draft":      {Draft{Text: "---\ndescription: " + greedy + "\n" + testenv.Manual + "\n---\nDo it."}, ""},
	} {
		result, err := Check(s, c.draft)
		testenv.Must(t, err)
		testenv.Equal(t, name, testenv.ListOf(result.Takes, triggers.Shift.Taking), c.want)
	}
}
