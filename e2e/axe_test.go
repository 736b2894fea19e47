package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/skillatlas/skillatlas/internal/testenv"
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
		testenv.Must(p.t, err)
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
		testenv.Must(p.t, err)
		p.resize(look.width)
		if eval[bool](p, `() => document.documentElement.scrollWidth > innerWidth`) {
			p.t.Errorf("%s is wider than %d px", run(p, chromedp.Location()), look.width)
		}
		if eval[bool](p, `() => [...document.querySelectorAll(".sections")].some(nav => nav.scrollWidth > nav.clientWidth)`) {
			p.t.Errorf("the sections do not fit in %d px", look.width)
		}
		for _, violation := range p.violations() {
			p.t.Errorf("%s, %s at %d px: %s", run(p, chromedp.Location()), look.scheme, look.width, violation)
		}
	}
}

func TestEveryPageIsAccessible(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	for _, path := range p.demoAddresses() {
		p.open(path)
		p.checkAccessible()
	}
}

func TestEmptyAndErrorPagesAreAccessible(t *testing.T) {
	t.Parallel()
	p := newPage(t, serve(t, t.TempDir()))
	for _, path := range p.addresses() {
		p.open(path)
		p.checkAccessible()
	}
	if errors := p.consoleErrors(); errors != nil {
		t.Errorf("console: %q", errors)
	}
	p.open("/item/gone") // its status is logged as an error
	p.see("main", "moved or deleted")
	p.checkAccessible()
}

func TestTheChecksNoticeFaults(t *testing.T) {
	t.Parallel()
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
