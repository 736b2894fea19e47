package e2e

import (
	"slices"
	"testing"
)

func TestTheMapIsWalkedByKeyboardDownToAnItem(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.enter(".is-wide .is-frame", "storefront")
	p.see(".atlas-path [aria-current]", "storefront")
	p.enter(".is-wide .is-frame", "apps/web")
	p.see(".atlas-path [aria-current]", "apps/web")
	p.enter(".is-wide .tile", "translate-copy")
	p.see("h1", "translate-copy")
}

func TestTypingHighlightsHitsOnTheMap(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.click("#highlight", "")
	p.press("kind:hook")
	p.see(".atlas-hits", "3 hits")
	p.see(".is-wide .is-hit", "PreToolUse")
	p.follow(".switch a", "Health")
	p.see(".atlas-hits", "3 hits")
	p.open("/browse?kind=mcp")
	p.follow("#results a", "Show on the map")
	if got := p.texts(".is-wide .is-hit b"); !slices.Equal(got, []string{"tracker"}) {
		t.Errorf("the map highlights %q", got)
	}
}

func TestTheListOfANarrowedMapHoldsOnlyItsItems(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.open("/?only=hook")
	p.follow(".atlas-legend a", "Show as a list")
	p.seeAddress("kind=hook")
	p.open("/?colour=health&only=warning")
	p.seeNo(".atlas-legend .is-action")
}

func TestAPhoneGetsItsOwnMapWithTilesThatCanBeRead(t *testing.T) {
	t.Parallel()
	p := overview(t)
	p.resize(390)
	widths := eval[[]float64](p, `() => [...document.querySelectorAll(".tile")].map((tile) => tile.getBoundingClientRect().width).filter(Boolean)`)
	if len(widths) < 10 || slices.Min(widths) < 56 {
		t.Errorf("the tiles are %v wide", widths)
	}
}
