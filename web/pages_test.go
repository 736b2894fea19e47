package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const hitNames = "#results [data-target]"

func TestOverviewLeadsToActionsAndFlows(t *testing.T) {
	page := demoSite(t, Options{}).page("/")
	page.lists("h1", "The extensions of 2 repositories")
	page.has(".tile.is-frame", "payments-service")
	page.has(".first-actions a", "Fix ")
	page.has("a[href$='/flow']", "/release-notes-crafter")
}

func TestEverySampleSearchFindsSomething(t *testing.T) {
	for _, s := range []site{demoSite(t, Options{}), repoSite(t, testenv.Skill("tide-tables", "Predicts tides."))} {
		page := s.page("/")
		page.has(".hero .hint a", "")
		for _, sample := range page.Find(".hero .hint a").EachIter() {
			s.page(sample.AttrOr("href", "")).has(hitNames, strings.TrimSpace(sample.Text()[strings.LastIndexByte(sample.Text(), ' ')+1:]))
		}
	}
}

func TestAnEmptyRepositorySaysWhereWeLooked(t *testing.T) {
	s := repoSite(t, "-- README.md --\nNothing here.\n")
	s.page("/").has(".panel dt", ".claude/skills/")
	for _, address := range []string{"/browse", "/browse?q=deploy", "/flows", "/overlaps"} {
		s.page(address).has(".empty h2", "")
	}
}

func TestEachCountIsTheLengthOfItsList(t *testing.T) {
	s := demoSite(t, Options{})
	for _, c := range []struct{ address, links, count string }{
		{"/", ".headline a", ""},
		{"/browse", "a.choice", ".count"},
		{"/browse?q=review", "a.choice", ".count"},
		{"/browse?q=kind:agent", "a.choice", ".count"},
		{"/browse?q=-kind:skill+repo:storefront", "a.choice", ".count"},
		{"/browse?q=review+status:active", "a.choice", ".count"},
		{"/compare", "#kinds .row-meta a", ""},
	} {
		page := s.page(c.address)
		page.has(c.links, "")
		for _, link := range page.Find(c.links).EachIter() {
			label, address := link.Text(), link.AttrOr("href", "")
			if c.count != "" {
				label = link.Find(c.count).Text()
			}
			if total := s.page(address).texts("#results [role=status]")[0]; strings.Fields(total)[0] != strings.Fields(label)[0] {
				t.Errorf("%s says %q, but %s has %s", c.address, label, address, total)
			}
		}
	}
}

func TestBrowseRanksMarksAndFilters(t *testing.T) {
	s := demoSite(t, Options{})
	for query, want := range map[string][2]string{
		"postmortem":         {"incident:postmortem", "postmortem"},
		"%E7%BF%BB%E8%AF%91": {"translate-copy", "翻译"},
	} {
		page := s.page("/browse?q=" + query)
		page.lists(".row:first-child [data-target]", want[0])
		page.has(".row:first-child mark", want[1])
	}
	for _, facet := range []string{"Kind", "Repository", "Plugin", "Status", "Model", "Tool"} {
		s.page("/browse").has("#filters h2", facet)
	}
	s.page("/browse?kind=agent&repo=payments-service").lists(hitNames, "reconciler")
	s.page("/browse?q=zeppelin").has(".empty", "Nothing is close")
}

func TestPagingShowsEachItemOnce(t *testing.T) {
	var archive strings.Builder
	var want, got []string
	for i := range 120 {
		want = append(want, fmt.Sprintf("/job-%03d", i))
		fmt.Fprintf(&archive, "-- .claude/commands%s.md --\nDo job %d.\n", want[i], i)
	}
	s := repoSite(t, archive.String())
	pages := 0
	for address := "/browse?kind=command"; address != "" && pages < len(want); pages++ {
		page := s.page(address)
		got, address = append(got, page.texts(hitNames)...), page.Find("[rel=next]").AttrOr("href", "")
	}
	slices.Sort(got)
	if pages < 2 || !slices.Equal(got, want) {
		t.Errorf("%d pages listed %q", pages, got)
	}
}

func TestAnItemShowsItsFieldsBodySourceAndFiles(t *testing.T) {
	s := repoSite(t, `
-- .claude/skills/report/SKILL.md --
---
description: Writes the weekly report.
model: haiku
owner: finance
---
# Steps

Read [the guide](docs/guide.md#tone), then [ask](../../agents/editor.md) about [the rest](../../../NOTES.md).

~~~go
func main() {}
~~~
-- .claude/skills/report/docs/guide.md --
## Tone
Go [back](../SKILL.md).
-- .claude/agents/editor.md --
---
name: editor
description: Edits prose.
---
`)
	address := "/item/" + s.id("report")
	page := s.page(address)
	page.lists(".item-description", "Writes the weekly report.")
	page.has(".side dd", "haiku")
	page.has(".side dt", "owner")
	page.has(".side a.path", "docs/guide.md")
	page.lists(".prose .hl-keyword", "func")
	s.page(page.href(".prose a:contains(ask)")).lists("h1", "editor")

	guide := s.page(page.href(".prose a[href$='#md-tone']"))
	guide.lists("#md-tone", "Tone")
	guide.lists(".prose a[href='"+address+"']", "back")
	s.page(address+"/source").lists("#L3 code", "model: haiku")
	s.page(address+"/source").lists(".is-frontmatter .hl-name:not(:empty)", "description:", "model:", "owner:")
	page.lists(".dead-link[title^='../../../NOTES.md']", "the rest")
}

func TestABrokenFileStaysVisibleWithItsLine(t *testing.T) {
	s := repoSite(t, `
-- .claude/skills/broken/SKILL.md --
---
description: Fine so far.
	tags: [a, "b
  - : }
---
Body.
-- .claude/skills/sound/SKILL.md --
---
description: Works.
---
Body.
`)
	s.page("/browse").lists(hitNames, "broken", "sound")
	page := s.page("/item/" + s.id("broken"))
	page.has(".status", "degraded")
	s.page("/item/"+s.id("broken")+"/source").has("p + .source-finding", "")
}

func TestCompareExplainsTheKinds(t *testing.T) {
	page := demoSite(t, Options{}).page("/compare")
	if rows := page.texts("#kinds th[scope=row]"); len(rows) != 11 {
		t.Errorf("the rows are %q, want eleven", rows)
	}
	page.has("#kinds sup a", "†")
	for _, dagger := range page.Find("#kinds sup a").EachIter() {
		page.has(dagger.AttrOr("href", ""), dagger.Text())
	}
	page.has("#fields .is-marked th", "background")
}

func TestCompareMarksTheRowsThatDiffer(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/compare?id=" + s.id("time-command") + "&id=" + s.id("time-agent") + "&id=" + s.id("time-skill"))
	page.has("#picked .is-marked th", "Runs in")
	for _, row := range page.Find("#picked tbody tr:has(td)").EachIter() {
		values := row.Find("td").Map(func(_ int, cell *goquery.Selection) string { return cell.Text() })
		if len(values) != 3 || row.HasClass("is-marked") && len(slices.Compact(values)) == 1 {
			t.Errorf("the row %q is wrong", row.Text())
		}
	}
	five := "/compare?"
	for _, item := range s.snapshot.Items[:5] {
		five += "&id=" + item.ID
	}
	if got := s.get(five).status; got != http.StatusBadRequest {
		t.Errorf("five items gave %d", got)
	}
}

func TestTheClassicFlowIsDrawnWithLinks(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page(s.page("/flows?q=release-notes-crafter").href(hitNames))
	for _, name := range []string{"release-notes-agent", "git-log-reader", "release-notes-formatter"} {
		page.has(".dg-card a[href='/item/"+s.id(name)+"']", name)
	}
	page.has(".diagram .dg-arrow:has(.dg-number:contains('1'))", "dispatch")
	page.has(".diagram .dg-arrow:has(.dg-number:contains('2'))", "invoke")
}

func TestTheClassicConflictShowsBothTexts(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/overlaps?item=" + s.id("time-skill"))
	page.lists(".card .level", "Conflict")
	page.has(".side-text", "Shows the current time")
	page.has(".side-text", "Tells the current time")
	page.has(".side-text mark", "current time")
	page.lists(".card a[href*='" + s.id("time-command") + "']")
}

func TestTheAPISearchesAndExports(t *testing.T) {
	s := demoSite(t, Options{})
	var found struct {
		Total int
		Hits  []map[string]any
	}
	testenv.Must(t, json.Unmarshal([]byte(s.get("/api/v1/search?q=time-skill&limit=1").body), &found))
	if found.Total < 1 || len(found.Hits) != 1 {
		t.Fatalf("found %+v", found)
	}
	for key, want := range map[string]any{
		"id": s.id("time-skill"), "repo": "storefront", "path": ".claude/skills/time-skill/SKILL.md", "kind": "skill", "name": "time-skill",
		"strong": true,
	} {
		if got := found.Hits[0][key]; got != want {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	var export strings.Builder
	testenv.Must(t, s.snapshot.Export(&export))
	if s.get("/api/v1/export").body != export.String() {
		t.Error("the API's export differs from the snapshot's")
	}
}

func TestEachPartOfTheClassicFlowDrawsAllOfIt(t *testing.T) {
	s := demoSite(t, Options{})
	names := []string{"/release-notes-crafter", "release-notes-agent", "git-log-reader", "release-notes-formatter"}
	for _, name := range names {
		page := s.page("/item/" + s.id(strings.TrimPrefix(name, "/")))
		page.lists(".flow-preview .dg-name", names...)
		page.lists(".flow-preview .dg-root .dg-name", name)
	}
	s.page("/item/"+s.id("release-notes-crafter")).has(".tabs a", "2 calls")
	s.page("/item/" + s.id("rotate-keys")).lists(".flow-preview")
}

func TestAHitSaysWhatItIsAndWhyItFails(t *testing.T) {
	s := repoSite(t, `
-- .claude/skills/deep/report/SKILL.md --
---
description: Writes the weekly report.
---
Count the zeppelins first.
`)
	s.page("/browse?q=weekly").lists(".row-text", "Writes the weekly report.")
	s.page("/browse?q=zeppelins").lists(".row-text", "Writes the weekly report.", "Count the zeppelins first.")
	s.page("/suggest?q=zeppelins").lists(".snippet", "Writes the weekly report.")
	s.page("/browse?status=ignored").has(".row-lead", ".claude/skills/report")
}

func TestTheOverviewTellsItsRowsApart(t *testing.T) {
	archive := "-- .claude/agents/scribe.md --\n---\nname: scribe\ndescription: Writes.\n---\n"
	for _, dir := range []string{"", "web/"} {
		archive += "-- " + dir + ".claude/commands/ship.md --\nLaunch the `scribe` agent.\n"
	}
	archive += "-- skills/loose/SKILL.md --\n---\ndescription: Lies about.\n---\n"
	page := repoSite(t, archive).page("/")
	page.lists(".row-title a[href$='/flow']", "/ship")
	page.lists(".is-wide .is-frame b", "Top folder", "Top folder (loose files)", "web")
	repoSite(t, testenv.Skill("one", "One.")).page("/").has(".atlas-path", "most in .claude/")
	loose := testenv.Definition("skills/a/SKILL.md", "One.") + testenv.Definition("skills/b/SKILL.md", "Two.")
	repoSite(t, archive+loose).page("/").has(".is-wide .is-frame", "most in skills/")
	page.lists(".headline > span", "Claude Code can load 1 agent and 2 commands.", "It does not load 1 skill.")
}

func TestALongContextMenuUnfoldsOneRepository(t *testing.T) {
	var archive strings.Builder
	for i := range 20 {
		fmt.Fprintf(&archive, "-- app%d/.claude/commands/run.md --\nRun it.\n", i)
	}
	s := newSite(t, Options{}, testenv.Repo(t, archive.String()), testenv.Repo(t, archive.String()))
	for _, context := range []*model.Context{s.snapshot.Contexts[3], s.snapshot.Contexts[33]} {
		page := s.page("/health/loads?context=" + context.ID)
		page.has("option[selected]", context.Dir)
		if got, want := len(page.texts("option")), len(s.snapshot.Contexts)/2+1; got != want {
			t.Errorf("the menu has %d entries, want %d", got, want)
		}
	}
}

func TestPluginsOfOneNameShowTheirFolders(t *testing.T) {
	repoSite(t, `
-- one/.claude-plugin/plugin.json --
{"name": "kit"}
-- two/.claude-plugin/plugin.json --
{"name": "kit"}
`).page("/").lists(".is-wide .is-frame b", "kit (one/)", "kit (two/)")
}
