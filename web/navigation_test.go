package web

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

const loneSkill = `-- .claude/skills/invoice/SKILL.md --
---
name: invoice
description: Writes an invoice for a customer. Use when asked to bill someone.
---
Fill in the template.
`

func TestThePlanOpensHealth(t *testing.T) {
	s := demoSite(t, Options{})
	front := s.page("/")
	front.lists(".sections a", "Browse", "Flows", "Overlaps", "Compare", "Health", "Changes")
	front.lists(".top a.button[href='/new']", "New")
	front.has("footer a[href='/health/rules']", "Rules")
	front.has("footer a[href='/health/sources']", "2 sources")
	for address, tab := range map[string]string{
		front.href(`.sections a:contains("Health")`): "Plan", "/plan?type=fix": "Plan", "/health?severity=error": "Findings",
	} {
		page := s.page(address)
		page.lists(".sections [aria-current]", "Health")
		page.lists(".tabs [aria-current]", tab)
	}
	s.page("/health/rules").lists(".sections [aria-current], .tabs")
}

func TestEmptyTabsAreShownOnlyWhileCurrent(t *testing.T) {
	s := repoSite(t, loneSkill)
	s.page("/plan").lists(".tabs a", "Plan", "What loads", "Context cost")
	s.page("/health/hooks").lists(".tabs a", "Plan", "What loads", "Context cost", "Hooks")
	s.page("/overlaps").lists(".tabs a", "Rivals", "Triggers")
	s.page("/overlaps/families").lists(".tabs a", "Triggers", "Copies")
	s.page(link.Item(s.id("invoice"))).lists(".tabs a", "Overview", "Source", "Anatomy", "Impact")
	demoSite(t, Options{}).page("/plan").has(".tabs a", "Hooks")
}

func TestTheFlowTabIsShownWhereverAFlowIsDrawn(t *testing.T) {
	s := repoSite(t, loneSkill+"-- CLAUDE.md --\nAlways invoke the skill first:\n\n"+
		"| Action | Skill |\n|---|---|\n| Billing a customer | `invoice` |\n")
	page := s.page(link.Item(s.id("invoice")))
	page.has(".flow-preview", "may call")
	page.has(".tabs a", "Flow")
}

func TestRepeatedFilesAreAListOfCopies(t *testing.T) {
	holder := func(name, body string) string {
		return "-- .claude/skills/" + name + "/SKILL.md --\n---\ndescription: Does " + name + ".\n---\n" + body + "\n" +
			"-- .claude/skills/" + name + "/guide.md --\n" + strings.Repeat("Follow the house style.\n", 100)
	}
	repeated := holder("bill", "Add it up.") + holder("paint", "Mix the colours.")
	s := repoSite(t, repeated)
	s.page(s.page("/overlaps").href(`.tabs a:contains("Copies")`)).has("[data-target]", "guide.md")

	s = repoSite(t, repeated+loneSkill+strings.Replace(loneSkill, ".claude", "web/.claude", 1))
	items := s.page(s.page("/overlaps").href(`.tabs a:contains("Copies")`))
	items.has("[data-target]", "invoice")
	files := s.page(items.href(`.switch a:contains("Repeated files")`))
	files.has("[data-target]", "guide.md")
	files.lists(".tabs [aria-current]", "Copies")
}

func TestAnEmptyFilterIsShownOnlyWhileChosen(t *testing.T) {
	s := repoSite(t, loneSkill)
	const empty = `.choice:has(.count:contains("0")) .clipped`
	s.page("/browse").lists(empty)
	s.page("/plan").lists(".choice")
	s.page("/overlaps").lists(".choice")
	s.page("/browse?kind=agent").lists(empty, "Agents")
}

func TestAnItemLeadsWithHowItIsCalled(t *testing.T) {
	const lead = ".with-side > .stack > :first-child"
	local := repoSite(t, loneSkill)
	page := local.page(link.Item(local.id("invoice")))
	page.lists(".item-start", "Type /invoice in Claude Code. Claude also starts it when a request fits its description.")
	page.has(lead, "Fill in the template.")
	page.has("#get", "Get this")

	shared := newSite(t, Options{Shared: true}, testenv.Repo(t, loneSkill))
	shared.page(link.Item(shared.id("invoice"))).has(lead, "Get this")
}

func TestALibraryItemSaysThatItDoesNotLoad(t *testing.T) {
	s := repoSite(t, strings.Replace(loneSkill, ".claude/", "", 1))
	page := s.page(link.Item(s.id("invoice")))
	page.has(".callout", "Claude Code does not load this.")
	page.lists(".item-title .status", "not loaded by Claude Code")
	s.page("/browse").has("a.choice[href*='status=library']", "Not loaded by Claude Code")
}
