package e2e

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { closeBrowser() }()
	m.Run()
}

func findBrowser() string {
	if path := os.Getenv("E2E_BROWSER"); path != "" {
		return path
	}
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// startBrowser starts the one browser that all tests share. chromedp turns off
// background networking, and turns off the sandbox only for root.
var startBrowser = sync.OnceValues(func() (context.Context, error) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser()), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	browser, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		_ = chromedp.Cancel(browser)
		release()
	}
	return browser, chromedp.Do(browser)
})

// newPage opens a desktop-sized tab with its own storage. The test fails on any
// console error, which includes a failed request and a breach of the
// Content-Security-Policy.
func newPage(t *testing.T, s dashboard) *page {
	t.Helper()
	if findBrowser() == "" {
		t.Skip("no browser: install Chromium, or set E2E_BROWSER to one")
	}
	browser, err := startBrowser()
	testenv.Must(t, err)
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	testenv.Must(t, chromedp.Do(tab))

	p := &page{dashboard: s, t: t, tab: tab}
	p.console = chromedp.Console(tab)
	t.Cleanup(func() {
		for _, message := range p.consoleErrors() {
			t.Errorf("console: %s", message)
		}
	})
	// Tests run side by side, and each tab must act as if it had the focus.
	_, err = chromedp.Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	testenv.Must(t, err)
	p.resize(desktop)
	return p
}

// consoleErrors returns the console errors logged so far, and stops watching for more. A test that causes an error on purpose calls it
// last.
func (p *page) consoleErrors() (errors []string) {
	console := p.console
	p.console = nil
	if console == nil {
		return nil
	}
	// Console messages arrive in order, so once this marker arrives, all earlier ones have too.
	const last = "end of test"
	eval[chromedp.Void](p, `text => console.log(text)`, last)
	for message, err := range console {
		testenv.Must(p.t, err)
		if message.Text == last {
			break
		}
		if message.Type == chromedp.ConsoleError || message.IsException() {
			errors = append(errors, message.Text+" "+message.URL)
		}
	}
	return errors
}
