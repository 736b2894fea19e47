package web

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

var testedRepo = testenv.TimeSkill + testenv.Invoices + testenv.Skill("weather", "Forecasts rain and sunshine.") + `
-- .skillatlas.triggers.yaml --
version: 1
tests:
  - {request: "export the unpaid invoices", expect: invoices}
  - {request: "<b>what</b> time is it?", expect: invoices}
  - {request: "goldfish", expect: time-skill}
  - {request: "tell me the current time", reject: time-skill}
  - {request: "zeppelin", nobody: true}
`

func TestTheMatrixTellsWhoTakesWhoseRequests(t *testing.T) {
	s := repoSite(t, testedRepo)
	page := s.page("/overlaps/triggers")
	page.lists("#matrix thead span", "As meant", "time-skill", "Nobody")
	page.lists("#matrix tbody .clipped, #matrix tbody em", "invoices", "time-skill", "Any item not ruled out")
	page.lists("#matrix tbody tr:first-child .tally", "~1", "~1")
	page.lists("#untested .clipped", "weather")
	page.lists("#close-calls")

	cell := s.page(strings.TrimSuffix(page.href("#matrix tbody .tally:not(.is-passed)"), "#requests"))
	cell.lists("#requests .row-lead", "<b>what</b> time is it?")
	cell.lists("#requests .tally", "Estimate: may fail")
	s.page("/item/"+s.id("invoices")).has(".facts", "1 of 2 estimated pass")
}

func TestEachTallyOpensThatManyRequests(t *testing.T) {
	for _, s := range []site{repoSite(t, testedRepo), demoSite(t, Options{})} {
		page := s.page("/overlaps/triggers")
		page.has("a.tally", "")
		for _, tally := range page.Find("a.tally").EachIter() {
			address := strings.TrimSuffix(tally.AttrOr("href", ""), "#requests")
			s.page(address).lists("#requests h2 .count", strings.TrimLeft(tally.Text(), "~*"))
		}
	}
}

func TestATriedRequestCanBeKeptAsATest(t *testing.T) {
	for request, want := range map[string]string{"what+time+is+it": "expect: time-skill", "goldfish": "nobody: true"} {
		entry := repoSite(t, testenv.TimeSkill).page("/overlaps/triggers?q="+request).Find("#as-test [data-copy]").AttrOr("data-copy", "")
		testenv.Contains(t, entry, want)
		kept := repoSite(t, testenv.TimeSkill+testenv.File(".skillatlas.triggers.yaml", "version: 1\ntests:\n"+entry))
		kept.page("/overlaps/triggers").lists("#requests .tally", "Estimate: may pass")
	}
}
