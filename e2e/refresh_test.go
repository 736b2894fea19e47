package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/web"
)

// equalsAFreshLoad is a script that compares the page with a fresh copy from the server, ignoring what scripts and the reader added. It
// throws an error at the first difference.
const equalsAFreshLoad = `async () => {
	const form = document.querySelector("main form[method=post]");
	const response = await (form ? fetch(form.action, {method: "POST", body: new URLSearchParams(new FormData(form))}) : fetch(location.href));
	const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
	const [shown, wanted] = [document, fresh].map(page => {
		const body = page.body.cloneNode(true);
		body.querySelectorAll(".diagram-tools, #compare, .suggestions").forEach(e => e.remove());
		body.querySelectorAll("details").forEach(e => e.open = false);
		const values = [...body.querySelectorAll("[href], [type=hidden]")].map(e => e.getAttribute("href") ?? e.value);
		return [page.title, body.textContent, ...values, ...[...page.querySelectorAll("select")].map(e => e.value)].join("\n");
	});
	if (shown === wanted) return true;
	let at = 0;
	while (shown[at] === wanted[at]) at++;
	throw new Error("shows " + shown.substr(at, 120) + "\nwants " + wanted.substr(at, 120));
}`

// change does something to the files, and waits until the page has heard of it and equals a fresh load.
func (p *page) change(do func() error) {
	p.t.Helper()
	before, _, _ := p.live.State()
	testenv.Must(p.t, do())
	for {
		snapshot, progress, changed := p.live.State()
		if len(snapshot.Items) != len(before.Items) && progress.Ready {
			p.until(`version => document.documentElement.dataset.version >= version`, progress.Version)
			break
		}
		<-changed
	}
	p.until(equalsAFreshLoad)
}

func TestEveryPageEqualsAFreshLoadAfterAChange(t *testing.T) {
	t.Parallel()
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	// The extra folder brings a package, findings, rivals, copies, a flow and a hook. One rename adds or removes it all.
	const rival = "Tells the current time. Use when the user asks what time is it, or about a release."
	here, away := filepath.Join(sources[0], "extra"), testenv.Repo(t, described("clock", rival)+described("watch", rival)+
		described("time-skill", rival)+"-- .claude/agents/broken.md --\n---\nname: [\n---\n"+
		"-- .claude/commands/wind.md --\nUse the `clock` skill, then the `release-notes-formatter` skill.\n"+
		"-- .claude/settings.json --\n"+`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./gone.sh"}]}]}}`)
	p := newPage(t, serve(t, sources...))
	const field = `main :is(textarea, input:not([type]), [type=search], [type=text])`
	for _, address := range p.demoAddresses() {
		p.open(address)
		eval[chromedp.Void](p, `field => {
			window.folds = [...document.querySelectorAll("main details")];
			folds.forEach(fold => fold.open = true);
			(document.querySelector(field) ?? document.getElementById("search")).focus();
		}`, field)
		p.press("time")
		typed := eval[string](p, `() => document.activeElement.value`)
		p.change(func() error { return os.Rename(away, here) })
		here, away = away, here
		if !eval[bool](p, `typed => document.activeElement.value === typed && folds.every(f => f.open)`, typed) {
			t.Errorf("%s lost the focus, an open fold or the text %q", address, typed)
		}
	}
}

func TestFindingsComeAndGo(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("feeder", "Feeds the walrus. Use when the walrus is hungry."))
	p.open("/health?severity=error")
	p.change(func() error { return disk.ExtractTxtar(dir, "-- .claude/agents/broken.md --\n---\nname: [\n---\n") })
	p.see(".row", "broken.md")
	p.change(func() error { return os.Remove(filepath.Join(dir, ".claude/agents/broken.md")) })
	p.seeNo(".row")
}

func TestAnOpenFoldAndAFocusedRowOutlastAChange(t *testing.T) {
	t.Parallel()
	var archive strings.Builder
	for _, name := range strings.Fields("b c d e f g h i j k") {
		archive.WriteString("-- .claude/agents/" + name + ".md --\n---\nname: " + name + "\ndescription: Works.\nmodel: " + name + "\n---\n")
	}
	p, dir := editablePage(t, archive.String())
	p.open("/browse")
	p.click(".filters summary", "3 more")
	p.press("jj")
	p.change(func() error {
		return disk.ExtractTxtar(dir, "-- .claude/agents/a.md --\n---\nname: a\ndescription: Works.\nmodel: a\n---\n")
	})
	p.see("details[open] summary", "4 more")
	p.see(".row:nth-child(3) a:focus", "c")
}

func TestAMovedItemsPageLeadsToItsNewPlace(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("feeder", "Feeds the walrus.")+"-- zoo/README.md --\n")
	p.open(p.item("feeder") + "/source")
	testenv.Must(t, os.Rename(filepath.Join(dir, ".claude"), filepath.Join(dir, "zoo/.claude")))
	p.follow(".row:has([title^='zoo/']) [data-target]", "feeder")
	p.see(".source", "Feeds the walrus.")
	p.consoleErrors() // the old address was a 404
}

func TestAStoppedServerAndAChangedTokenShow(t *testing.T) {
	t.Parallel()
	p, dir := editablePage(t, described("feeder", "Feeds the walrus."))
	address := strings.TrimPrefix(p.url, "http://")
	p.open("/health")
	p.stop()
	p.see("#notices [role=alert]", "does not answer")

	again := listen(t, p.live, address, web.Options{})
	p.seeNo("#notices [role=alert]")
	p.change(func() error { return disk.ExtractTxtar(dir, described("washer", "Washes the seal.")) })

	again.stop()
	// With credentials, the browser would wait at its password box.
	eval[chromedp.Void](p, `() => {
		const real = fetch;
		window.fetch = (address, options) => real(address, {...options, credentials: "omit"});
	}`)
	listen(t, p.live, address, web.Options{Token: "another"})
	p.see("#notices [role=alert]", "another token")
	p.consoleErrors() // the refused requests
}
