package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestVerdictsOnCalls(t *testing.T) {
	s, err := index.Build(t.Context(), index.Options{Sources: []string{testenv.Repo(t, ship+notes)}})
	testenv.Must(t, err)
	item := func(id string) *model.Item {
		return s.Items[slices.IndexFunc(s.Items, func(item *model.Item) bool { return item.ID == id })]
	}
	entry := verdicts.InquireCall(item(s.Edges[0].From), item(s.Edges[0].To), s.Edges[0]).Blank()
	confirmed := file(verdicts.File, "version: 2\nverdicts:\n"+entry)
	denied := strings.Replace(confirmed, "verdict: call", "verdict: mention", 1)
	const removed, hides = "removed tag-notes", "grant! " + verdicts.File + ":1 It records as no call: ship and tag-notes."
	for name, test := range map[string]struct {
		before, after string
		want          []string
	}{
		"confirming a call":               {ship + notes, ship + notes + confirmed, []string{"changed " + verdicts.File}},
		"denying a call":                  {ship + notes, ship + notes + denied, []string{hides}},
		"deleting a confirmed target":     {ship + notes + confirmed, ship + confirmed, []string{"broken-call!! ship:5 It calls", removed}},
		"deleting what is only mentioned": {ship + notes + denied, ship + denied, []string{"broken-call! ship:5 It still names", removed}},
		"deleting and denying at once":    {ship + notes, ship + denied, []string{"broken-call…It calls tag-notes", removed, hides}},
	} {
		t.Run(name, func(t *testing.T) {
			wantChanges(t, reviewOf(t, "", changed(t, test.before, test.after)), test.want...)
		})
	}
}
