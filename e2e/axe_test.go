package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/skillatlas/skillatlas/index/model"
)

// violations runs axe-core on the page as it stands, and gives what is serious
// or critical. It skips the test where there is no axe-core.
func (p *page) violations() []string {
	p.t.Helper()
	path := os.Getenv("E2E_AXE")
	if path == "" {
		p.t.Skip("no axe-core: run 'npm ci' in .ci, and set E2E_AXE to the full path of its axe.min.js")
	}
	if !eval[bool](p, `() => "axe" in window`) {
		script, err := os.ReadFile(path)
		must(p.t, err)
		run(p, chromedp.Evaluate[chromedp.Void](string(script)))
	}
	return eval[[]string](p, `async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
		.filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + " on " + v.nodes.length + " nodes, first " + v.nodes[0].target + ": " + v.nodes[0].failureSummary)`)
}

// checkAccessible checks the page in light on a desktop, and in dark on a phone.
func (p *page) checkAccessible() {
	p.t.Helper()
	for _, look := range []struct {
		scheme string
		width  int64
	}{{"dark", phone}, {"light", desktop}} {
		_, err := chromedp.Call(p.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		must(p.t, err)
		p.resize(look.width)
		if eval[bool](p, `() => document.documentElement.scrollWidth > innerWidth`) {
			p.t.Errorf("%s is wider than %d px", run(p, chromedp.Location()), look.width)
		}
		for _, violation := range p.violations() {
			p.t.Errorf("%s, %s at %d px: %s", run(p, chromedp.Location()), look.scheme, look.width, violation)
		}
	}
}

// fixedPages are those whose address names no item.
var fixedPages = strings.Fields(`/ /browse /browse?q=release&kind=skill /browse?q=zzzz /compare /flows /flows/map /flows/map?view=list
	/overlaps /overlaps?level=near /overlaps/responds?q=what+time+is+it /overlaps/families /overlaps/files
	/overlaps?relation=wrapper
	/new /new?draft=review+code&name=help /new/guide?answers=nn /new/guide?answers=nnyy
	/health /health/loads /health/loads?kind=agent /health/cost /health/hooks /health/sources /health/rules /health/rules/inert-field`)

func TestEveryPageIsAccessible(t *testing.T) {
	p := newPage(t, serveDemo(t))
	snapshot, _, _ := p.live.State()
	command, skill := p.item("ship-feature"), p.item("release-notes-formatter")
	id := func(name string) string { return strings.TrimPrefix(p.item(name), "/item/") }
	paths := slices.Concat(fixedPages, []string{
		command + "/flow", command + "/flow?view=sequence", command + "/flow?view=list", p.item("test-writer") + "/source",
		skill + "/anatomy", skill + "/impact", skill + "/file?path=.claude/skills/release-notes-formatter/template.md",
		"/compare?id=" + id("ship-feature") + "&id=" + id("feature-flags"),
		"/overlaps/pair?a=" + id("time-skill") + "&b=" + id("time-agent"), "/overlaps/families/" + snapshot.Families[0].ID,
	})
	seen := map[model.Kind]bool{}
	for _, item := range snapshot.Items {
		if !seen[item.Kind] {
			seen[item.Kind], paths = true, append(paths, "/item/"+item.ID)
		}
	}
	for _, path := range paths {
		p.open(path)
		p.checkAccessible()
	}
}

func TestEmptyAndErrorPagesAreAccessible(t *testing.T) {
	p := newPage(t, serve(t, t.TempDir()))
	for _, path := range fixedPages {
		if !strings.Contains(path, "?") {
			p.open(path)
			p.checkAccessible()
		}
	}
	if errors := p.consoleErrors(); errors != nil {
		t.Errorf("console: %q", errors)
	}
	p.open("/item/gone") // its status is logged as an error
	p.see("main", "moved or deleted")
	p.checkAccessible()
}

func TestTheChecksNoticeFaults(t *testing.T) {
	p := newPage(t, serveDemo(t))
	p.open("/flows")
	eval[chromedp.Void](p, `() => document.querySelector("main").insertAdjacentHTML("beforeend", '<button style="color: red"></button>')`)
	if errors := strings.Join(p.consoleErrors(), "\n"); !strings.Contains(errors, "Content Security Policy") {
		t.Errorf("an inline style logged %q", errors)
	}
	if violations := strings.Join(p.violations(), "\n"); !strings.Contains(violations, "button-name") {
		t.Errorf("a button with no name gave %q", violations)
	}
}
