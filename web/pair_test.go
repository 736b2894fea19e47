package web

import (
	"net/url"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

// sentPairForm returns the address that the form of a pair's page sends, once the given boxes are filled in anew.
func sentPairForm(s site, a, b string, typed map[string]string) string {
	fields := url.Values{}
	for _, field := range s.page(link.Pair(s.id(a), s.id(b))).Find("main form [name]").EachIter() {
		fields.Set(field.AttrOr("name", ""), field.AttrOr("value", field.Text()))
	}
	for name, text := range typed {
		fields.Set(name, text)
	}
	return link.With(link.PairPage, fields)
}

func TestAnUntouchedBoxFollowsItsFile(t *testing.T) {
	clocks := func(ending string) string {
		return testenv.Skill("clock", "Tells the time.", "when_to_use: For hours"+ending, "") +
			testenv.Skill("watch", "Tells the time"+ending, "when_to_use: For minutes"+ending, "")
	}
	before, after := repoSite(t, clocks(" ashore.")), repoSite(t, clocks(" at sea."))
	sent := sentPairForm(before, "clock", "watch", map[string]string{
		"a": after.id("clock"), "b": after.id("watch"), "first": "Rings.", "second_when": "",
	})
	page := after.page(sent)
	page.lists("#first", "Rings.")
	page.lists("#first_when", "For hours at sea.")
	page.lists("#second", "Tells the time at sea.")
	page.lists("#second_when", "")
}

func TestAnEmptyDescriptionSettlesNothing(t *testing.T) {
	s := repoSite(t, twoClocks)
	for _, typed := range []map[string]string{{"first": ""}, {"second": " \r\n"}} {
		page := s.page(sentPairForm(s, "time-skill", "time-agent", typed))
		page.lists("#trial .level", "No description")
		page.lists("#settle strong", "Write a description.")
		page.lists(".copy-block")
	}
}

func TestAWordingIsCopiedAsFrontmatter(t *testing.T) {
	const wording = `"Clocks": tells the time #1, in C:\zones.`
	s := repoSite(t, twoClocks)
	page := s.page(sentPairForm(s, "time-skill", "time-agent", map[string]string{"first": wording + "\r\n---\r\nDaily."}))
	copied := page.Find(".is-editing [data-copy]").AttrOr("data-copy", "")
	pasted := repoSite(t, testenv.File(".claude/skills/time-skill/SKILL.md", "---\n"+copied+"---\nRun date.")+testenv.Invoices)
	pasted.page(link.Pair(pasted.id("time-skill"), pasted.id("invoices"))).lists("#first", wording+" --- Daily.")

	judged := repoSite(t, judgedClocks)
	judged.page(link.Pair(judged.id("clock"), judged.id("now"))).has(".proposal code", `description: "</textarea>`)
}

func TestAVerdictThatASavedEditVoidedLeavesATrace(t *testing.T) {
	s := repoSite(t, strings.Replace(judgedClocks, "Reports the hour.", "Converts zones.", 1))
	for _, address := range []string{link.Pair(s.id("clock"), s.id("now")), link.Pair(s.id("now"), s.id("clock"))} {
		page := s.page(address)
		page.has(".voided", "“conflict”")
		page.lists("#trial .level", "Not judged")
		page.lists("#settle strong", "Have it judged again.")
		page.lists("blink")
	}
	s = repoSite(t, judgedClocks)
	s.page(link.Pair(s.id("clock"), s.id("now"))).lists(".voided")
}

func TestABrokenFileOfVerdictsIsMentionedWhereVerdictsCount(t *testing.T) {
	for name, text := range map[string]string{verdicts.File: "version: 1\nverdicts: [", ".skillatlas.verdicts.yml": "verdicts: []"} {
		s := repoSite(t, twoClocks+testenv.File(name, text))
		for _, address := range []string{link.OverlapsPage, link.TriggersPage, link.Pair(s.id("time-skill"), s.id("time-agent"))} {
			s.page(address).has("#verdict-faults", name)
		}
	}
	repoSite(t, judgedClocks).page(link.OverlapsPage).lists("#verdict-faults")
}
