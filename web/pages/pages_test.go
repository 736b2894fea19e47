package pages

import (
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func siteOf(t testing.TB, sources ...string) Site {
	t.Helper()
	snapshot, err := index.Build(t.Context(), index.Options{Sources: sources})
	testenv.Must(t, err)
	return Site{
		Snapshot: snapshot, Progress: index.Progress{Read: true, Ready: true}, AssetVersion: "1",
	}
}

func html(t testing.TB, result Result) string {
	t.Helper()
	var text strings.Builder
	if result.Body != nil {
		testenv.Must(t, result.Body.Render(t.Context(), &text))
	}
	return text.String()
}

func TestEveryPageRendersWithoutAServer(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	site := siteOf(t, sources...)
	listed, linkedFrom := map[string]bool{}, map[string]string{}
	for _, page := range All() {
		addresses := page.Addresses(site.Snapshot)
		if len(addresses) == 0 {
			t.Errorf("the demo has no %s", page.Route)
		}
		for _, address := range addresses {
			result, err := site.Open(t.Context(), address)
			testenv.Must(t, err)
			document, err := goquery.NewDocumentFromReader(strings.NewReader(html(t, result)))
			testenv.Must(t, err)
			if whole := document.Find("main h1").Length() > 0; result.Status != statusOK || whole == page.Fragment {
				t.Errorf("%s: status %d, a whole page: %t", address, result.Status, whole)
			}
			path, _, _ := strings.Cut(address, "?")
			listed[path] = true
			for _, a := range document.Find(`a[href^="/"]`).EachIter() {
				target, err := url.Parse(a.AttrOr("href", ""))
				testenv.Must(t, err)
				linkedFrom[target.Path] = address
			}
		}
	}
	for path, from := range linkedFrom {
		if id, isZip := link.Match(link.ZipPage, path); isZip {
			_, err := install.Zip(site.Snapshot, id)
			testenv.Must(t, err)
		} else if !listed[path] && !strings.HasPrefix(path, link.APIRoot) {
			t.Errorf("%s links to %s, which no page lists", from, path)
		}
	}
}

const oneCommand = "-- .claude/commands/ship.md --\nShips the release.\n"

func TestOutcomesAreValues(t *testing.T) {
	site := siteOf(t, testenv.Repo(t, oneCommand))
	for _, c := range []struct {
		address        string
		status         int
		redirect, says string
	}{
		{"/browse?q=.claude/commands/ship.md", 302, link.Item(site.Snapshot.Items[0].ID), ""},
		{"/browse/?limit=&q=ship", 200, "", "1 result"},
		{"/browse?limit=x", 400, "", "The parameter limit must be a whole number"},
		{"/new/guide?answers=maybe", 400, "", "one y or n"},
		{"/item/nope", 404, "", "Not found"},
		{"/item/a/b/source", 404, "", "nothing at this address"},
		{"/health/rules/nope", 404, "", "rule is named"},
	} {
		result, err := site.Open(t.Context(), c.address)
		testenv.Must(t, err)
		if result.Status != c.status || result.Redirect != c.redirect || !strings.Contains(html(t, result), c.says) {
			t.Errorf("%s: status %d, redirect %q; want %+v", c.address, result.Status, result.Redirect, c)
		}
	}
}

func TestEveryPageWaitsForTheSources(t *testing.T) {
	site := Site{Snapshot: &index.Snapshot{}}
	for _, page := range All() {
		result, err := site.Open(t.Context(), link.Fill(page.Route, "any"))
		testenv.Must(t, err)
		if !strings.Contains(html(t, result), "Reading your repositories") {
			t.Errorf("%s does not wait", page.Route)
		}
	}
}
