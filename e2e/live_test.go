package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// editablePage opens a tab on a repository that the test can change.
func editablePage(t *testing.T, archive string) (p *page, dir string) {
	t.Helper()
	dir = testenv.Repo(t, archive)
	return newPage(t, serve(t, dir)), dir
}

func described(name, description string) string {
	return "-- .claude/skills/" + name + "/SKILL.md --\n---\ndescription: " + description + "\n---\nSteps.\n"
}

func (p *page) seeValue(selector, value string) {
	p.t.Helper()
	p.until(`(selector, value) => document.querySelector(selector)?.value === value`, selector, value)
}

func TestBrowseUpdatesAndKeepsTheQuery(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("feeder", "Feeds the walrus."))
	p.open("/browse")
	p.click("#search", "")
	p.press("walrus")
	p.see("#results mark", "walrus")
	testenv.Must(t, disk.ExtractTxtar(dir, described("washer", "Washes the walrus.")))
	p.see("#results", "washer")
	p.seeValue("#search:focus", "walrus")
}

func TestNewUpdatesAndKeepsTheDraft(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("invoices", "Exports unpaid invoices."))
	p.open("/new")
	version := eval[string](p, `() => document.documentElement.dataset.version`)
	testenv.Must(t, disk.ExtractTxtar(dir, described("ledger", "Balances the ledger.")))
	p.until(`old => document.documentElement.dataset.version !== old`, version)
	p.see("#results", "The verdict appears here")

	p.click("#draft", "")
	p.press("Feeds the walrus fish")
	p.until(`() => !document.getElementById("results").textContent.includes("appears here")`)
	testenv.Must(t, disk.ExtractTxtar(dir, described("feeder", "Feeds the walrus fish.")))
	p.see("#results", "feeder")
	p.seeValue("#draft:focus", "Feeds the walrus fish")
}

func TestAPairUpdatesAndKeepsItsEdits(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("clock", "Tells the time.")+described("watch", "Tells the time now."))
	id := func(name string) string { return filepath.Base(p.item(name)) }
	p.open("/overlaps/pair?a=" + id("clock") + "&b=" + id("watch"))
	testenv.Must(t, disk.ExtractTxtar(dir, described("watch", "Tells the time at sea.")))
	p.see("#trial", "at sea")
	p.seeValue("#second", "Tells the time at sea.")

	p.click("#first", "")
	p.press(" Ashore.")
	p.see("#trial", "Ashore.")
	testenv.Must(t, disk.ExtractTxtar(dir, described("watch", "Tells the time in port.")))
	p.see("#trial", "in port")
	p.seeValue("#second", "Tells the time in port.")
	p.see(".is-editing .copy-block", `description: "Tells the time. Ashore."`)
	testenv.Must(t, os.RemoveAll(filepath.Join(dir, ".claude/skills/watch")))
	p.see("#notices [role=alert]", "")
	p.seeValue("#first:focus", "Tells the time. Ashore.")

	testenv.Must(t, disk.ExtractTxtar(dir, described("watch", "Tells the time at sea.")))
	p.seeNo("#notices [role=alert]")
	p.see("#trial", "Ashore.")
	p.seeValue("#first:focus", "Tells the time. Ashore.")
	p.consoleErrors() // the missing item was a 404
}
