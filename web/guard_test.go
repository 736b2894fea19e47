package web

import (
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestEveryResponseHasThePolicy(t *testing.T) {
	s := demoSite(t, Options{Token: "sesame"})
	s.app.Get("/panic", func(*fiber.Ctx) error { panic("on purpose") })
	for _, c := range []struct {
		method, address string
		status          int
		headers         []string
	}{
		{"GET", "/", 200, nil},
		{"HEAD", "/", 200, nil},
		{"GET", "/healthz", 200, nil},
		{"GET", "/readyz", 200, nil},
		{"GET", "/static/any/site.css", 200, nil},
		{"GET", "/api/v1/export", 200, nil},
		{"GET", "/browse?offset=minus", 400, nil},
		{"GET", "/", 401, []string{"Authorization", ""}},
		{"GET", "/", 403, []string{"Host", "other.test"}},
		{"GET", "/nowhere", 404, nil},
		{"GET", "/item/nothing", 404, nil},
		{"GET", "/item/nothing/source", 404, nil},
		{"GET", "/static/any/nothing.js", 404, nil},
		{"GET", "/api/v1/nothing", 404, nil},
		{"DELETE", "/browse", 405, nil},
		{"GET", "/panic", 500, nil},
	} {
		got := s.send(c.method, c.address, "", append([]string{"Authorization", "Bearer sesame"}, c.headers...)...)
		policy := got.header.Get("Content-Security-Policy")
		if got.status != c.status || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") ||
			got.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s %s: status %d, want %d; headers %v", c.method, c.address, got.status, c.status, got.header)
		}
	}
}

func TestOnlyLoopbackHostsAreAnswered(t *testing.T) {
	s := demoSite(t, Options{})
	for host, want := range map[string]int{
		"localhost": 200, "LOCALHOST:7077": 200, "127.0.0.1:7077": 200, "[::1]:7077": 200, "atlas.localhost": 200,
		"other.test": 403, "localhost.other.test": 403, "127.0.0.1.other.test:7077": 403, "notlocalhost": 403,
	} {
		for _, address := range []string{"/", "/api/v1/export"} {
			got := s.get(address, "Host", host, "X-Forwarded-Host", "localhost")
			if got.status != want || strings.Contains(got.body, "storefront") != (want == 200) {
				t.Errorf("%s%s: status %d, want %d; body %.80q", host, address, got.status, want, got.body)
			}
		}
	}
}

func TestASharedServerTakesAnyHostAndHidesItsFolders(t *testing.T) {
	for _, shared := range []bool{false, true} {
		s := demoSite(t, Options{Shared: shared})
		if got := s.get("/", "Host", "atlas.test").status; (got == http.StatusOK) != shared {
			t.Errorf("shared %v: another host got %d", shared, got)
		}
		if links := s.page("/item/" + s.id("time-skill")).Find("a[href^='vscode:']").Length(); (links == 0) != shared {
			t.Errorf("shared %v: %d links to an editor", shared, links)
		}
	}
}

func TestTheTokenGuardsAllButTheHealthChecks(t *testing.T) {
	s := demoSite(t, Options{Shared: true, Token: "sesame"})
	basic := func(pair string) string { return "Basic " + base64.StdEncoding.EncodeToString([]byte(pair)) }
	for authorization, want := range map[string]int{
		"Bearer sesame": 200, "bearer sesame": 200, basic("anyone:sesame"): 200, basic(":sesame"): 200,
		"": 401, "Bearer": 401, "Bearer sesam": 401, "sesame": 401, basic("sesame:"): 401, "Basic !": 401,
	} {
		if got := s.get("/", "Authorization", authorization).status; got != want {
			t.Errorf("%q: status %d, want %d", authorization, got, want)
		}
	}
	for _, address := range []string{
		"/browse", "/nowhere", "/api/v1/export", "/api/v1/events", "/static/any/site.css", "/healthz/../browse",
	} {
		got := s.get(address)
		if got.status != http.StatusUnauthorized || got.header.Get("WWW-Authenticate") == "" || strings.Contains(got.body, "<html") {
			t.Errorf("%s with no token: status %d, body %.80q", address, got.status, got.body)
		}
	}
	for _, address := range []string{"/healthz", "/readyz"} {
		if got := s.get(address); got.status != http.StatusOK {
			t.Errorf("%s with no token: status %d", address, got.status)
		}
	}
}

func TestOnlyAnItemsOwnFilesAreShown(t *testing.T) {
	s := repoSite(t, `
-- .claude/skills/notes/SKILL.md --
Takes notes.
-- .claude/skills/notes/page.html --
<script>alert(1)</script>
-- private.txt --
not for the dashboard
`)
	for _, page := range []string{"/source", "/file"} {
		base := "/item/" + s.id("notes") + page + "?path="
		for _, path := range []string{"private.txt", ".claude/skills/notes/../../../private.txt", "../repo/private.txt", "/private.txt"} {
			got := s.get(base + url.QueryEscape(path))
			if got.status != http.StatusNotFound || strings.Contains(got.body, "not for the dashboard") {
				t.Errorf("%s%s: status %d", base, path, got.status)
			}
		}
		s.page(base+".claude/skills/notes/page.html").lists(".source code", "<script>alert(1)</script>")
	}
}

// If it were not escaped, markup would inject HTML in text, in a title and in either kind of quoted attribute. It is also a valid file
// name.
const markup = `"'><xss onclick=1>&amp;`

func TestRepositoryTextStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names")
	}
	s := repoSite(t, strings.NewReplacer("MARKUP", markup, "CONTROL", "\x1b[31m\u202e").Replace(`
-- MARKUPCONTROL/.claude/agents/MARKUP.md --
---
name: helper
description: |
  Tells the current time in any city. Use when asked "what time is it?". MARKUP </title></svg><xss>
model: |-
  MARKUP
tools: |-
  MARKUP
skills:
  - |-
    MARKUP
  - |-
    aMARKUP
xMARKUP: |
  MARKUP
---
# MARKUP
<xss>CONTROL</xss> [link](javascript:alert(1)) ![image](https://images.test/a.png)
-- MARKUPCONTROL/.claude/skills/MARKUP/SKILL.md --
---
description: |
  MARKUP
---
Task(subagent_type="helper", prompt="MARKUP")
-- MARKUPCONTROL/.claude/skills/clock/SKILL.md --
---
description: |
  Shows the current time in any city. Use when asked "what time is it?". MARKUP
---
-- MARKUPCONTROL/.claude/skills/MARKUP/MARKUP.md --
MARKUP
`))
	s.page("/item/"+s.id(markup)).lists("h1", markup)
	s.page("/item/"+s.id("helper")).has(".item-description", markup)
	s.page("/overlaps?level=all").has(".side-text", markup)

	query := url.QueryEscape(markup)
	addresses := []string{"/", "/browse", "/browse?q=" + query, "/browse?tool=" + query, "/suggest?q=xss", "/flows", "/flows?q=" + query,
		"/overlaps?level=all", "/health", "/flows/map", "/new?draft=" + query, "/overlaps/responds?q=" + query,
		s.page("/overlaps?level=all").href(".card [data-target]"), "/compare?id=" + s.id(markup) + "&id=" + s.id("helper"),
		"/compare?id=" + query, "/item/" + url.PathEscape(markup),
		s.page("/item/" + s.id(markup)).href(".side a[href*='/file?']")}
	for _, item := range s.snapshot.Items {
		for _, tab := range []string{"", "/source", "/flow", "/flow?view=sequence", "/flow?view=list", "/impact"} {
			addresses = append(addresses, "/item/"+item.ID+tab)
		}
	}
	for _, address := range addresses {
		got := s.get(address)
		if got.status >= http.StatusInternalServerError {
			t.Errorf("%s: status %d", address, got.status)
		}
		s.parse(address, got).lists("xss, [onclick], [style], style, script:not([src]), main img, [href^='javascript']")
	}
}

func TestSupportingFilesAreTextFromInsideTheSource(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.txt")
	testenv.Must(t, os.WriteFile(outside, []byte("not for the dashboard"), 0o600))
	s := repoSite(t, `
-- .claude/skills/notes/SKILL.md --
Takes notes.
-- .claude/skills/notes/page.html --
<p>A page</p>
-- .claude/skills/notes/logo.svg --
<svg></svg>
-- .claude/skills/notes/later.txt --
Becomes a link.
-- .claude/skills/notes/out.txt -> `+outside+` --
-- .claude/skills/notes/env.txt -> ../../../.env --
-- .env --
not for the dashboard
`)
	later := filepath.Join(s.snapshot.Repos[0].Dir, ".claude/skills/notes/later.txt")
	testenv.Must(t, errors.Join(os.Remove(later), os.Symlink(outside, later)))
	for name, status := range map[string]int{"page.html": 200, "logo.svg": 200, "out.txt": 404, "env.txt": 404, "later.txt": 400} {
		got := s.get("/api/v1/items/" + s.id("notes") + "/source?path=.claude/skills/notes/" + name)
		asText := strings.HasPrefix(got.header.Get("Content-Type"), "text/plain")
		if got.status != status || asText != (status == 200) || strings.Contains(got.body, "not for the dashboard") {
			t.Errorf("%s: status %d, headers %v, body %q", name, got.status, got.header, got.body)
		}
	}
}

func TestEveryRouteButTheHealthChecksWantsTheToken(t *testing.T) {
	s := demoSite(t, Options{Shared: true, Token: "sesame"})
	for _, route := range s.app.GetRoutes(true) {
		open := route.Path == "/healthz" || route.Path == "/readyz"
		if got := s.send(route.Method, route.Path, ""); (got.status == http.StatusUnauthorized) == open {
			t.Errorf("%s %s: status %d", route.Method, route.Path, got.status)
		}
	}
}
