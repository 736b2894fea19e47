package e2e

import "testing"

func TestPicksOutlastAComparison(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse?q=time")
	for _, name := range []string{"time-command", "time-agent", "time-skill"} {
		p.click(".pick[aria-label='Compare "+name+"']", "")
	}
	p.follow("#compare button", "Compare")
	p.follow("#picked a[aria-label='Remove time-agent']", "")
	p.open("/browse?q=time")
	p.see("#compare", "time-command, time-skill")
}

func TestEveryWayToCompareKeepsThePicks(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse?q=time")
	for _, name := range []string{"time-command", "time-agent", "time-skill"} {
		p.click(".pick[aria-label='Compare "+name+"']", "")
	}
	p.follow(".sections a", "Compare")
	p.see("#picked thead", "time-agent")
	p.open("/")
	p.press("gc")
	p.see("#picked thead", "time-agent")

	// On a phone each value has a line to itself, beside the name of its item.
	p.resize(phone)
	p.until(`() => [...document.querySelectorAll("#picked .is-marked td")].every(cell =>
		cell.offsetWidth > 300 && getComputedStyle(cell, "::before").content.includes("time-"))`)
}

func TestAPickThatIsGoneIsForgotten(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/browse?q=time")
	eval[bool](p, `() => { sessionStorage.setItem("picks", '[["gone", "renamed"]]'); return true }`)
	for _, name := range []string{"time-command", "time-agent"} {
		p.click(".pick[aria-label='Compare "+name+"']", "")
	}
	p.see("#compare", "renamed, time-command, time-agent")
	p.follow("#compare button", "Compare")
	p.see(".callout", "1 picked item is left out")
	p.until(`() => document.querySelector("[data-picked]").textContent === "time-command, time-agent"`)
}

func TestTheTypedContextWindowOutlastsPickingAFolder(t *testing.T) {
	t.Parallel()
	p := newPage(t, serveDemo(t))
	p.open("/health/cost")
	before := p.texts("#results")[0]
	eval[bool](p, `() => { document.querySelector("[type=number]").select(); document.querySelector("[type=number]").focus(); return true }`)
	p.press("50000")
	p.seeAddress("window=50000")
	p.until(`before => document.getElementById("results").textContent.trim() !== before`, before)
	p.see("#results", "budget of 500")
	eval[bool](p, `() => {
		const menu = document.getElementById("context");
		menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
		return menu.dispatchEvent(new Event("change", {bubbles: true}));
	}`)
	p.seeAddress("context=")
	p.until(`() => document.querySelector("[type=number]").value === "50000"`)
}
