package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// enter follows a link by keyboard.
func (p *page) enter(selector, text string) {
	p.t.Helper()
	p.see(selector, text)
	left := eval[float64](p, `(...args) => ((`+find+`)(...args).focus(), performance.timeOrigin)`, selector, text)
	p.press(kb.Enter)
	p.until(`left => performance.timeOrigin !== left`, left)
}

// evict keeps the page out of the back-forward cache, which would bring it back whole.
func (p *page) evict() {
	p.t.Helper()
	eval[chromedp.Void](p, `() => new Promise(held => navigator.locks.request("evict", () => new Promise(() => held())))`)
}

// back ignores the browser's reply, which is lost if the page is left first. The caller must wait for what the earlier page shows.
func (p *page) back() {
	_, _ = try(p, chromedp.Evaluate[chromedp.Void](`history.back()`))
}

func TestFocusStaysAfterAFilterAndAfterBack(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse")
	for _, name := range []string{"Skills", "storefront"} {
		p.enter(".filters a", name)
		p.see(".filters a[aria-current]:focus", name)
	}
	p.evict()
	p.enter("#results [data-target]", "translate-copy")
	p.back()
	p.see("#results a:focus", "translate-copy")
}

func manyCommands() (archive string) {
	for i := range 60 {
		archive += testenv.Command(fmt.Sprintf("job-%02d", i), fmt.Sprint("Does job ", i))
	}
	return archive
}

func TestFocusStaysAfterALinkToTheSamePage(t *testing.T) {
	t.Parallel()
	p, _ := editablePage(t, manyCommands())
	p.open("/browse?kind=command&status=active&sort=newest&offset=50")
	p.enter(".order a", "Newest")
	p.see(".order a:focus", "Newest")
	p.enter(".chip", "Commands")
	p.see(".chip:focus", "Active")
	p.enter(".chip", "Active")
	p.see("#results [data-target]:focus", "job-00")
	p.enter(".pager a", "Next")
	p.see("#results [data-target]:focus", "job-25")
	p.enter(".pager a", "Previous")
	p.see("#results [data-target]:focus", "job-00")
}

func TestTheFocusedRowStaysAboveTheTray(t *testing.T) {
	t.Parallel()
	p, _ := editablePage(t, manyCommands())
	p.open("/browse")
	for _, keys := range []string{strings.Repeat("j", 20) + "x", "jjj"} {
		p.press(keys)
		p.see("#compare", "job-19")
		p.until(`() => document.activeElement.closest("[data-row]").getBoundingClientRect().bottom <=
			document.getElementById("compare").getBoundingClientRect().top`)
	}
}

func TestFiltersStayOpenOnAPhone(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.resize(phone)
	p.open("/browse")
	p.click(".filters label", "Filters")
	p.follow(".filters a", "Skills")
	p.see(".filters a[aria-current]", "Skills")
}

func TestBackKeepsADraftAndItsVerdict(t *testing.T) {
	t.Parallel()
	p, _ := editablePage(t, described("feeder", "Feeds the walrus fish."))
	p.open("/new")
	p.click("[name=name]", "")
	p.press("keeper")
	p.click("#draft", "")
	p.press("Feeds the walrus fish")
	p.evict()
	p.enter("#results a[href^='/item/']", "feeder")
	p.back()
	p.see("#results a:focus", "feeder")
	p.seeValue("#draft", "Feeds the walrus fish")
	p.seeValue("[name=name]", "keeper")
}

func TestTheFolderMenuKeepsTheWindowAndNamesWhatIsShown(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/health/cost")
	first := eval[string](p, `() => (document.querySelector("[type=number]").select(), document.getElementById("context").value)`)
	p.press("64000")
	p.seeValue("[data-instant] [name=window]", "64000")
	eval[chromedp.Void](p, `() => document.getElementById("context").focus()`)
	p.press(kb.ArrowDown)
	p.seeAddress("context=")
	p.see("#context:focus", "")
	p.seeValue("[type=number]", "64000")
	p.back()
	p.seeValue("#context", first)
}
