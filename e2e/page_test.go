package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// patience is the timeout for one step. It allows for a busy machine.
const patience = 30 * time.Second

// The widths of the window.
const (
	desktop = 1440
	phone   = 390
)

// page is a browser tab that shows the dashboard. Each method waits for what it needs, and fails the test on a timeout.
type page struct {
	dashboard
	t       *testing.T
	tab     context.Context
	console iter.Seq2[chromedp.ConsoleMessage, error]
}

func try[T any](p *page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := try(p, action)
	testenv.Must(p.t, err)
	return result
}

func call(function string, args []any) string {
	list, _ := json.Marshal(append([]any{}, args...))
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

// eval calls a JavaScript function in the page.
func eval[T any](p *page, function string, args ...any) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](call(function, args), chromedp.EvalAwaitPromise))
}

// until waits for a JavaScript function to give something truthy. Unlike
// chromedp.Poll, it outlasts a navigation.
func (p *page) until(function string, args ...any) {
	p.t.Helper()
	condition := `(async () => document.readyState === "complete" && Boolean(await ` + call(function, args) + `))()`
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		holds, err := try(p, chromedp.Evaluate[bool](condition, chromedp.EvalAwaitPromise))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("never true (error: %v): %s\nThe page is %s", err, call(function, args),
				eval[string](p, `() => location.href + "\n" + document.body.innerText.slice(0, 2000)`))
		}
	}
}

// find gives the first visible element that matches a selector and holds a text.
const find = `(selector, text) => [...document.querySelectorAll(selector)].find(e => e.checkVisibility() && e.textContent.includes(text))`

// see waits for a visible element that holds a text, which may be empty.
func (p *page) see(selector, text string) {
	p.t.Helper()
	p.until(find, selector, text)
}

func (p *page) seeNo(selector string) {
	p.t.Helper()
	p.until(`selector => !(`+find+`)(selector, "")`, selector)
}

// seeAddress waits for the path, query and anchor to hold a text.
func (p *page) seeAddress(text string) {
	p.t.Helper()
	p.until(`text => location.href.slice(location.origin.length).includes(text)`, text)
}

// texts gives the text of each match, as it stands now.
func (p *page) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, `selector => [...document.querySelectorAll(selector)].map(e => e.textContent.trim())`, selector)
}

func (p *page) open(path string) {
	p.t.Helper()
	run(p, chromedp.Navigate(p.url+path))
}

func (p *page) resize(width int64) {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(width, 900))
}

// click uses the mouse, so it misses an element that something else covers.
func (p *page) click(selector, text string) {
	p.t.Helper()
	p.see(selector, text)
	at := eval[[2]float64](p, `(...args) => {
		const element = (`+find+`)(...args);
		element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
		const box = element.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector, text)
	run(p, chromedp.MouseClickXY(at[0], at[1]))
}

// follow clicks, and waits for the page that this loads.
func (p *page) follow(selector, text string) {
	p.t.Helper()
	p.see(selector, text)
	left := eval[float64](p, `() => performance.timeOrigin`)
	p.click(selector, text)
	p.until(`left => performance.timeOrigin !== left`, left)
}

// press types into whatever has the focus. Package kb names the special keys.
func (p *page) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		// chromedp.KeyEvent sends the character as a separate event, which the page could not cancel with preventDefault.
		down, up := events[0], events[len(events)-1]
		if len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			_, err := chromedp.Call(p.tab, input.DispatchKeyEvent, *event)
			testenv.Must(p.t, err)
		}
	}
}
