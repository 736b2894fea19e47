package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/views/link"
)

const twoClocks = `
-- .claude/skills/time-skill/SKILL.md --
---
description: Shows the current time in each office. Use when asked "what time is it?".
---
-- .claude/agents/time-agent.md --
---
name: time-agent
description: Tells the current time in each office. Use when asked "what time is it?".
---
`

func TestThePagesEntryDismissesThePair(t *testing.T) {
	s := repoSite(t, twoClocks)
	entry := s.page(s.page("/overlaps").href("article a[data-target]")).Find("#settle pre").Text()

	s = repoSite(t, twoClocks+"-- .skillatlas.yaml --\n"+entry)
	s.page("/overlaps").lists("article")
	s.page("/health").has("main", "No findings")
	dismissed := s.page("/overlaps?dismissed=true")
	dismissed.has("article", "Dismissed. Both are wanted.")
	dismissed.lists("article .level", "Dismissed")
	pair := s.page(dismissed.href("article a[data-target]"))
	pair.lists("#settle pre")
	pair.lists("#trial .level", "Dismissed")
	pair.lists(".unjudged")
}

func TestAWrapperLeadsFromItsItemToItsOwnListAndItsPair(t *testing.T) {
	s := demoSite(t, Options{})
	item := s.page(link.Item(s.id("query-tuner")))
	item.has("aside", "hands its work to this")
	list := s.page(item.href("aside a[href*='relation=wrapper']"))
	list.lists("article .level", "Wrapper")
	pair := s.page(list.href("article a[data-target]"))
	pair.has("#trial", "/tune-query hands its work on")
	pair.has("#settle", "Make the wrapper manual")
}

func TestEditingADescriptionChangesTheScore(t *testing.T) {
	s := repoSite(t, twoClocks)
	pair := link.Pair(s.id("time-skill"), s.id("time-agent"))
	s.page(pair).has("#trial", "Both quote what time is it")
	edited := s.page(pair + "&second=Books+meeting+rooms.")
	edited.has("#trial [role=status]", "was ")
	edited.lists("textarea#second", "Books meeting rooms.")
}

func TestWhoRespondsIsAnEstimateWithReasons(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/overlaps/responds?q=what+time+is+it%3F")
	page.has("#results h2", "estimated")
	page.has("#results .callout", "time-skill runs inline")
	page.has("#results section:last-of-type", "It waits for /time-command")
	s.page("/overlaps/responds?q=goldfish").has("#results", "Nobody responds")
}

func TestDriftedCopiesLeadToTheirDiff(t *testing.T) {
	s := demoSite(t, Options{})
	list := s.page("/overlaps/families")
	list.lists(".copies th .status", "drifted", "drifted")
	family := s.page(s.page(list.href(".copies a[data-target]")).href("#origin a:last-child"))
	family.has(".diff .is-removed", "PAY-123")
	family.has(".diff .is-added", "SHOP-123")
}

func postDraft(s site, text string) document {
	s.t.Helper()
	form := url.Values{"draft": {text}, "name": {"help"}, "kind": {"command"}}
	return s.parse("/new", s.send(http.MethodPost, "/new", form.Encode(), "Content-Type", "application/x-www-form-urlencoded"))
}

func TestADraftGetsAVerdictOrARefusalAndIsKept(t *testing.T) {
	s := repoSite(t, twoClocks)
	for text, want := range map[string]string{
		"Show the current time in each office": "Reuse the ",
		"\nFeed the </textarea> goldfish":      "/help is a built-in command.",
		"":                                     "write a sentence",
		" \n ":                                 "write a sentence",
		strings.Repeat("é", drafts.MaxDraft):   "256 KiB",
	} {
		page := postDraft(s, text)
		page.has("#results", want)
		page.lists("option[selected]", "Command")
		if got := page.Find("textarea").Text(); got != text || page.Find("input[name=name]").AttrOr("value", "") != "help" {
			t.Errorf("%.30q came back as %.30q", text, got)
		}
	}
}

func TestTheAPITakesADraftAsJSONOrAsText(t *testing.T) {
	s := repoSite(t, twoClocks)
	for _, c := range []struct {
		media, body string
		status      int
		want        string
	}{
		{"application/json", `{"text": "Show the current time in each office"}`, http.StatusOK, `"verdict":"reuse"`},
		{"text/markdown", "Feed the goldfish", http.StatusOK, `"verdict":"new"`},
		{"application/json", `{"text": `, http.StatusBadRequest, "must be JSON"},
		{"text/plain", "", http.StatusBadRequest, "write a sentence"},
	} {
		got := s.send(http.MethodPost, "/api/v1/similar", c.body, "Content-Type", c.media)
		if got.status != c.status || !strings.Contains(got.body, c.want) {
			t.Errorf("%q: got %d %s", c.body, got.status, got.body)
		}
	}
}

func TestTheGuideEndsInTheFileThatItShows(t *testing.T) {
	s := repoSite(t, twoClocks)
	page := s.page("/new/guide?answers=nnyn&name=Feed+fish&description=Feeds:+all")
	page.has("#path", "Should only a person start it?")
	got := s.get(page.href("#starter a.button"))
	if got.body != page.Find("#starter pre").Text() || !strings.Contains(got.body, `"Feeds: all"`) ||
		!strings.Contains(got.header.Get("Content-Disposition"), "feed-fish.md") {
		t.Errorf("got %v\n%s", got.header, got.body)
	}
	for _, address := range []string{"/new/guide?answers=maybe", "/api/v1/guide/file?answers=n", "/api/v1/guide/file?answers=nnyn&file=1"} {
		if status := s.get(address).status; status != http.StatusBadRequest {
			t.Errorf("%s answered with %d", address, status)
		}
	}
}
