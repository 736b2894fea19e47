package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func TestHealthShowsEveryRuleAndPagesWithinOne(t *testing.T) {
	archive := "-- .claude/commands/help.md --\nHelp.\n-- .claude/settings.json --\n{\n,\n"
	for i := range 30 {
		archive += fmt.Sprintf("-- .claude/commands/c%d.md --\n---\ndescription: Posts to #news\n---\n", i)
	}
	s := newSite(t, Options{}, testenv.Repo(t, archive),
		testenv.Repo(t, "-- .claude/commands/a.md --\n---\ndescription: Mails #all\n---\n"))
	page := s.page("/health")
	page.lists(".panel-links a:first-child", "1 error", "31 warnings", "1 note")
	page.lists(".pager")
	page.has(".row", ".claude/settings.json:2")
	page.has(".card-foot", "30 in ")
	if rows := page.Find("[data-row]").Length(); rows != 5 {
		t.Errorf("got %d findings, want three of the long rule and one of each other", rows)
	}
	rule := s.page(page.href("a:contains('See all 31')"))
	rule.has(".pager", "1–25 of 31")
	s.page(rule.href("a[rel=next]")).has(".pager", "26–31 of 31")
}

func TestWhatLoadsGivesReasonsFixesAndReach(t *testing.T) {
	page := demoSite(t, Options{}).page("/health/loads")
	page.has("main .hint", "Start skillatlas with --user")
	page.has(".row", "Move its folder to .claude/skills/rotate-keys.")
	page.has(".row", "loads this one instead")
	page.has(".reach", "testing-convention missing")
}

func TestCostFollowsTheWindowAndMarksTheCut(t *testing.T) {
	s := repoSite(t, "-- .claude/commands/long.md --\n---\ndescription: "+strings.Repeat("a", 1536)+"lost words\n---\n")
	page := s.page("/health/cost")
	page.has("main", "estimates")
	page.lists("del", "lost words")
	page.lists("#results .callout")
	s.page("/health/cost?window=10000").has("#results .callout", "286 tokens over")
}

func TestHooksShowMatcherScriptAndWhetherTheyBlock(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/health/hooks")
	page.lists(".hook > span", "can block", "cannot block", "can block")
	page.has(".hook code", "Edit|Write")
	s.page(page.href(".hook .row-meta a")).has("main", "Production is changed by the pipeline only.")
}

func TestItemsShowTheirAnatomyAndTheirStart(t *testing.T) {
	s := demoSite(t, Options{})
	anatomy := s.page(link.Item(s.id("open-pull-request")) + "/anatomy")
	anatomy.has(".steps li:nth-child(3)", "1 file")
	anatomy.has(".tree li", "linked")
	anatomy.has(".row", "ask the user to confirm")
	s.page(link.Item(s.id("release-notes-agent"))).has(".weights", "git-log-reader")
}
