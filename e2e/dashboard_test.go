package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestResultsFollowTheTyping(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse")
	p.click("#search", "")
	p.press("postmor")
	p.see("#results .row:first-child [data-target]", "incident:postmortem")
	p.see("#results mark", "postmor")
	p.seeAddress("/browse?q=postmor")
	p.see("#search:focus", "")

	p.press("k", chromedp.ModifierCtrl)
	p.press("翻译")
	p.see("#results .row:first-child [data-target]", "translate-copy")
}

func TestSuggestionsLeadToAnItem(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/")
	p.click("#search", "")
	p.press("git-log-reader")
	p.see(".suggestions li:first-child", "git-log-reader")
	p.follow(".suggestions a", "git-log-reader")
	p.see("h1", "git-log-reader")

	p.press("/ledger-rules")
	p.see(".suggestions li:first-child", "ledger-rules")
	p.press(kb.ArrowDown)
	p.see(".suggestions a:focus", "ledger-rules")
	p.press(kb.Escape)
	p.seeNo(".suggestions")
}

func TestLateSuggestionsRespectTheKeyboard(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/")
	// The script holds back each response until deliver is called. deliver returns once the page has handled them.
	eval[bool](p, `() => {
		const real = fetch;
		const held = [];
		window.fetch = (...args) => new Promise((resolve, reject) => held.push(async () => {
			try {
				const text = await (await real(...args)).text();
				resolve({text: () => text});
			} catch (error) {
				reject(error);
			}
		}));
		window.deliver = async () => {
			await Promise.all(held.splice(0).map(release => release()));
			await new Promise(setTimeout);
			return true;
		};
		return true;
	}`)
	deliver := func() { eval[bool](p, `() => deliver()`) }
	p.click("#search", "")
	p.press("ledger-ru")
	deliver()

	p.press("l")
	p.press(kb.ArrowDown)
	deliver()
	p.see(".suggestions a:focus", "ledger-rules")

	p.press(kb.ArrowUp + "e" + kb.Escape)
	deliver()
	p.seeNo(".suggestions")

	p.press("s" + kb.Escape)
	deliver()
	p.seeNo(".suggestions")
}

func TestOpenAnItemItsFilesAndItsSource(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse?q=release-notes-formatter")
	p.follow("#results [data-target]", "release-notes-formatter")
	p.see(".item-description", "Formats a list of changes")
	p.see(".side", "/release-notes-crafter")

	p.follow(".prose a[href*='style.md']", "")
	p.see(".copyable", "references/style.md")
	p.follow(".tabs a", "Source")
	p.click("#L2 a", "")
	p.see("#L2:target", "release-notes-formatter")
}

func TestPickThreeAndCompare(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	// Each item is picked from a different list, so the picks must survive a page load.
	for _, kind := range []string{"command", "agent", "skill"} {
		p.open("/browse?q=time&kind=" + kind)
		p.click(".pick[aria-label='Compare time-"+kind+"']", "")
		p.see("#compare", "time-"+kind)
	}
	p.follow("#compare button", "Compare")
	got, want := p.texts("#picked thead .item-link > span:last-child"), []string{"/time-command", "time-agent", "time-skill"}
	if !slices.Equal(got, want) {
		t.Errorf("the columns are %q, want %q", got, want)
	}
	p.see("#picked tr.is-marked", "Runs in")
	p.seeNo("#compare")
}

func TestFollowAndZoomTheReleaseNotesFlow(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/")
	p.follow(".sections a", "Flows")
	p.follow("#results [data-target]", "/release-notes-crafter")
	for _, name := range []string{"release-notes-agent", "git-log-reader", "release-notes-formatter"} {
		p.see(".dg-card", name)
	}

	width := func() float64 {
		return eval[float64](p, `() => document.querySelector("svg.dg").getBoundingClientRect().width`)
	}
	fitted := width()
	p.click(".diagram-tools button", "+")
	p.press("+")
	if zoomed := width(); zoomed < 1.5*fitted {
		t.Errorf("two steps of zoom took the width from %v to %v", fitted, zoomed)
	}
	p.click(".diagram-tools button", "Fit")
	if again := width(); again > fitted {
		t.Errorf("Fit left the width at %v, from %v", again, fitted)
	}

	p.follow(".switch a", "Sequence")
	p.follow(".dg-card .dg-name", "release-notes-agent")
	p.see("h1", "release-notes-agent")
}

func TestReadAnOverlap(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/")
	p.follow(".sections a", "Overlaps")
	const card = ".card:has([aria-label='Compare time-skill']):has([aria-label='Compare time-agent']) "
	p.see(card+".level", "Conflict")
	p.see(card+"section:first-child mark", "current time")
	p.see(card+"section:last-child mark", "current time")
	p.see(card+"q", "what time is it")
}

func TestKeys(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/")
	p.press("?")
	p.see("dialog[open]", "Keyboard shortcuts")
	p.press(kb.Escape)
	p.seeNo("dialog[open]")

	p.press("gb")
	p.seeAddress("/browse")
	second := p.texts("#results [data-target]")[1]
	p.press("jjjkx")
	p.see("#results .row:nth-child(2):has(.pick:checked) a:focus", second)
	p.press(kb.Enter)
	p.see("h1", second)

	p.press("/gb?")
	p.until(`() => document.activeElement.value === "gb?"`)
	p.seeNo("dialog[open]")
}

func TestEscapeAndArrowsLeadFromTheSearchBoxToTheRows(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse?q=review")
	p.press("/" + kb.Escape + "j" + kb.ArrowDown + kb.ArrowDown + kb.ArrowUp)
	p.see("#results .row:nth-child(2) a:focus", "")
	p.until(`() => document.getElementById("search").value === "review"`)
}
