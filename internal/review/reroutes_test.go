package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/testenv/routetest"
)

func changesOf(report Report, of Type) Report {
	report.Changes = slices.DeleteFunc(slices.Clone(report.Changes), func(c Change) bool { return c.Type != of })
	return report
}

func TestRequestsThatMove(t *testing.T) {
	const request = "write the release notes for the spring launch"
	base := notes + migrate + routetest.Expecting(request, "tag-notes")
	robbed := base + skill("launch", "description: Write release notes for the spring launch.", "Announce it.")
	renamed := strings.ReplaceAll(base, "tag-notes", "tag-log")
	routed, theft := routetest.AllTo(t, base, "tag-notes"), routetest.AllTo(t, robbed, "launch")
	const at = " .skillatlas.triggers.yaml:3 "
	guessed := []string{"reroute!" + at + "An estimate: …may move from tag-notes to launch. Its test would fail."}
	for name, c := range map[string]struct {
		before, after string
		stale         int
		want          []string
	}{
		"never routed":     {base, robbed, 0, guessed},
		"not routed again": {base + routed, robbed + routed, 1, guessed},
		"routed again":     {base + routed, robbed + theft, 0, []string{"reroute!!" + at + "…spring launch” moved from tag-notes to launch."}},
		"mended":           {robbed + theft, base + routed, 0, []string{"reroute" + at + "…from launch to tag-notes. Its test now passes."}},
		"cleared by route": {base, robbed + routetest.AllTo(t, robbed, "tag-notes"), 0, nil},
		"an unlike skill":  {base + routed, base + prReview + routed, 1, nil},
		"a rename":         {base + routed, renamed + routed, 1, nil},
	} {
		t.Run(name, func(t *testing.T) {
			report := reviewOf(t, "", changed(t, c.before, c.after))
			wantChanges(t, changesOf(report, Reroute), c.want...)
			testenv.Equal(t, "stale routes", report.StaleRoutes, c.stale)
			testenv.Equal(t, "the headline counts them", strings.Contains(report.Headline(), "1 test route went stale."), c.stale == 1)
		})
	}
}

func TestLostBoundaries(t *testing.T) {
	const blogs, slides = " Not for blog posts; use blog.", " Do not use for slide decks."
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"dropped":    {blogs, "", []string{"boundary! tag-notes:2 …“Not for blog posts; use blog.”"}},
		"one of two": {blogs + slides, blogs, []string{"boundary! tag-notes:2 …“Do not use for slide decks.”"}},
		"reworded":   {blogs, " Never use for articles.", nil},
		"merged":     {blogs + slides, " Not for blog posts or slide decks; use blog.", nil},
		"a contrast": {" It groups by area rather than by date.", "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			dir := changed(t, skill("tag-notes", notesHead+c.before, notesBody), skill("tag-notes", notesHead+c.after, notesBody))
			wantChanges(t, changesOf(reviewOf(t, "", dir), Boundary), c.want...)
		})
	}
}

func TestAVoidedVerdictIsNoAllClear(t *testing.T) {
	s := indextest.Snapshot(t, notes+migrate)
	a, b := s.Item(indextest.ID(t, s, "tag-notes")), s.Item(indextest.ID(t, s, "migrate"))
	answer := verdicts.Answer{Inquiry: verdicts.Inquire(a, b), Judged: model.Judged{Verdict: model.RuledConflict, Reason: "So it is."}}
	judged := routetest.AllTo(t, notes+migrate, "", answer.Entry())
	reworded := strings.Replace(notes, "the last tag.", "the latest tag.", 1)
	report := reviewOf(t, "", changed(t, notes+migrate+judged, reworded+migrate+judged))
	wantChanges(t, changesOf(report, Settled), "settled tag-notes:2 The verdict that it competes with the skill migrate no longer applies.")
}
