package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// Each job starts at the overview, and takes three clicks at most.

func overview(t *testing.T) *page {
	t.Helper()
	p := newPage(t, serveDemo(t))
	p.open("/")
	return p
}

func TestJobFindOutWhatAMonorepoHas(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.see(".headline", "skills")
	p.follow(".is-wide .is-frame", "storefront")
	p.follow(".is-wide .is-frame", "apps/web")
	p.follow(".atlas-legend a", "Show as a list")
	if got := p.texts("#results [data-target]"); !slices.Equal(got, []string{"accessibility-check", "translate-copy", "/new-page"}) {
		t.Errorf("apps/web has %q", got)
	}
}

func TestJobLearnWhetherASkillExists(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.click("#search", "")
	p.press("release notes")
	p.follow(".suggestions a", "release-notes-formatter")
	p.see(".copyable", "/release-notes-formatter")

	p.press("/transcode video with ffmpeg")
	p.follow(".suggestions a", "Nothing is close")
	p.see(".verdict", "Nothing is close")
}

func TestJobUnderstandOneOrchestration(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.follow(".panel [data-target]", "/release-notes-crafter")
	p.see("figure.diagram", "git-log-reader")
	p.follow(".switch a", "Sequence")
	p.see("figure.diagram", "returns")
	p.follow(".diagram-list a", "release-notes-crafter.md")
	p.see(".source p:target", "release-notes-agent")
}

func TestJobSettleAJudgedConflict(t *testing.T) {
	t.Parallel()
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	p := newPage(t, serve(t, sources...))
	p.open("/")
	p.follow(".tallies a", "conflict")
	p.see("article .level", "Misrouted")
	p.follow("article:has([aria-label='Compare time-skill']) [data-target]", "Settle it")
	p.see("#trial .level", "Conflict")
	entry := p.texts("#settle .copy-block:has([data-copy*='dismiss:']) code")[0]

	p.click("#first", "")
	eval[chromedp.Void](p, `() => document.activeElement.select()`)
	p.press("Plans meeting slots across offices.")
	p.see("#trial", "was")
	p.seeNo("#trial .level.is-conflict")

	testenv.Must(t, os.WriteFile(filepath.Join(sources[0], ".skillatlas.yaml"), []byte(entry), 0o600))
	p.see("#settle", "Dismissed")
}

func TestJobLearnWhyASkillDoesNotLoad(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.follow(".tallies a", "not loading as written")
	p.follow("#results [data-target]", "rotate-keys")
	p.see(".callout", "Move its folder to .claude/skills/rotate-keys")
}

func TestJobCleanUp(t *testing.T) {
	t.Parallel()
	p := overview(t)
	message := p.texts(".first-actions a")[1]
	p.follow(".first-actions a", message)
	p.see(".action:target h2", message)
	p.follow(".action:target [data-target]", "")
	p.see(".source p:target", "")
}

func TestBackReturnsToTheSameResults(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.press("gb")
	p.seeAddress("/browse")
	p.press("/postmortem")
	p.seeAddress("q=postmortem")
	p.see("#results .row:first-child mark", "")
	p.follow("#results [data-target]", "incident:postmortem")
	p.back()
	p.see("#results .row:first-child", "incident:postmortem")
	p.until(`() => document.getElementById("search").value === "postmortem" && document.title.startsWith("postmortem")`)
}

func TestAPastedPathGoesStraightToItsPage(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.click("#search", "")
	p.press(".claude/agents/time-agent.md" + kb.Enter)
	p.see("h1", "time-agent")
}

func TestANodesMenuHidesItsBranch(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open(p.item("release-notes-crafter") + "/flow")
	at := eval[[2]float64](p, `href => {
		const box = document.querySelector("svg a[href='" + href + "']").getBoundingClientRect();
		return [box.x + 40, box.y + 12];
	}`, p.item("release-notes-agent"))
	run(p, chromedp.MouseClickXY(at[0], at[1], chromedp.ButtonType(input.MouseButtonRight)))
	p.follow(".is-menu a", "Hide this branch")
	p.see("figure.diagram", "release-notes-formatter")
	p.until(`() => !document.querySelector("figure.diagram").textContent.includes("git-log-reader")`)
	p.follow(".chip", "Show 1 hidden item")
	p.see("figure.diagram", "git-log-reader")
}
