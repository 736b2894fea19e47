package web

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

const untidy = `
-- .github/CODEOWNERS --
/.claude/commands/ @acme/release
/.claude/skills/ @acme/release
-- .claude/skills/ship/SKILL.md --
---
description: Ships a release to production.
---
Check that the main branch is green, and that the changelog is up to date.
Tag the commit, push the tag, and watch the pipeline until it ends.
-- .claude/commands/ship-it.md --
---
description: Push the release out
---
Check that the main branch is green, and that the changelog is up to date.
Tag the commit, push the tag, and watch the pipeline until it ends.
-- .claude/skills/fax/SKILL.md --
---
description: Sends an order by fax.
---
Dial the supplier.
-- .claude/agents/packer.md --
---
name: packer
description: Builds archives.
skills: [nowhere]
---
Build them.
-- .claude/commands/monday.md --
Skill(skill="ship")
-- .claude/commands/friday.md --
Skill(skill="ship-it")
`

func TestAnActionShowsItsOwnerEvidenceAndCallers(t *testing.T) {
	s := repoSite(t, untidy)
	page := s.page("/plan?type=merge")
	page.lists(".action h2", "Merge the command ship-it into the skill ship.")
	page.has(".action .row-meta", "Owned by @acme/release")
	page.lists(".action-items .muted, .action-items .clipped", "Keep", "ship", "Called by", "/friday")
	if got, want := page.href(".action [data-target]"), link.FileLine(s.id("ship-it"), ".claude/commands/ship-it.md", 4); got != want {
		t.Errorf("the evidence leads to %s, want %s", got, want)
	}
	s.page("/plan?owner=none").has(".action h2", "Fix the agent packer")
	s.page("/plan?owner=none&type=merge").has(".empty", "No action matches")
}

func TestEveryLinkOfTheDemosPlanOpens(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/plan")
	for _, to := range []string{link.RulesPage, link.PairPage, link.FamiliesPage} {
		page.has(".action a[href^='"+to+"']", "")
	}
	for _, a := range page.Find(".action a").EachIter() {
		s.page(a.AttrOr("href", ""))
	}
	for _, a := range s.page("/").Find(".first-actions a").EachIter() {
		if anchor, found := strings.CutPrefix(a.AttrOr("href", ""), "/plan#"); found {
			page.lists("#"+anchor+" h2", a.Text())
		} else {
			s.page(a.AttrOr("href", "")).has(".action h2", "copies")
		}
	}
}

func TestThePlanAsksForUsageOnlyWithoutIt(t *testing.T) {
	repoSite(t, untidy).page("/plan").has(".left-out", "--usage")
	records := testenv.Repo(t, "-- uses.csv --\nname,count\nship,12\n") + "/uses.csv"
	page := siteOf(t, Options{}, index.Options{Sources: []string{testenv.Repo(t, untidy)}, Usage: records}).page("/plan")
	page.lists(".left-out a[href='" + link.UsagePage + "']")
	page.has(".action h2", "Remove the skill fax")
	page.has(".action .row-meta", "Saves about")
}

func TestALongActionIsFolded(t *testing.T) {
	var archive strings.Builder
	for i := range 110 {
		fmt.Fprintf(&archive, "-- .claude/agents/a%d.md --\n---\nname: a%[1]d\ndescription: job%[1]d\nskills: [nowhere]\n---\nWork.\n", i)
	}
	page := repoSite(t, archive.String()).page("/plan?type=fix")
	page.lists(".action summary", "108 more")
	page.has(".action details .hint", "the other 8")
}

func TestADownloadHoldsAllThatPassesTheFilters(t *testing.T) {
	s := demoSite(t, Options{})
	var listing plan.Listing
	testenv.Must(t, json.Unmarshal([]byte(s.get("/api/v1/plan?type=fix&repo=storefront&limit=1&offset=1").body), &listing))
	if len(listing.Actions) != 1 || listing.Total < 2 || len(listing.Types) < 3 {
		t.Fatalf("the API gives %+v", listing)
	}
	page := s.page("/plan?type=fix&repo=storefront&limit=1&offset=1")
	page.lists(".action .rank", "2")
	file := s.get(page.href("a[download][href*=csv]"))
	rows, err := csv.NewReader(strings.NewReader(file.body)).ReadAll()
	testenv.Must(t, err)
	named := strings.Contains(file.header.Get("Content-Disposition"), "plan.csv")
	if !named || len(rows) != 1+listing.Total || rows[2][2] != listing.Actions[0].Message {
		t.Errorf("the CSV is %q, with %v", rows, file.header)
	}
	file = s.get(page.href("a[download][href*=markdown]"))
	if strings.Count(file.body, "\n## ") != listing.Total {
		t.Errorf("the Markdown is %s", file.body)
	}
	for _, address := range []string{"/plan?type=tidy", "/api/v1/plan?format=xml", "/api/v1/plan?format=csv&type=tidy"} {
		if got := s.get(address); got.status != http.StatusBadRequest || got.header.Get("Content-Disposition") != "" {
			t.Errorf("%s answers with %d and %v", address, got.status, got.header)
		}
	}
}

func TestNearPairsAreOfferedOnlyForOneItem(t *testing.T) {
	s := demoSite(t, Options{})
	s.page("/overlaps").lists("a[href*='level=near']")
	all := s.page("/overlaps?level=near")
	all.has(".choice[aria-current]", "Near")
	item := all.href("article .item-link")
	s.page(item).lists(`aside .side-note:contains("near")`)
	s.page("/overlaps?item="+path.Base(item)).has("a.choice", "Near")
}
