package pages

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/fixture"
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/changes"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/views/link"
)

// offline is an Outside with no search index, no commits of an item and no editor.
type offline struct{}

var errNoDrafts = errors.New("drafts cannot be checked here")

func (offline) Search(_ context.Context, s *index.Snapshot, query model.Query) (model.Results, error) {
	return s.Search(query)
}

func (offline) CheckDraft(context.Context, *index.Snapshot, model.Draft) (model.DraftCheck, error) {
	return model.DraftCheck{}, errNoDrafts
}

func (offline) History(context.Context, *index.Snapshot, string) (model.History, error) {
	return model.History{}, nil
}

func (offline) Impact(s *index.Snapshot, id string, only impact.Use, window model.Window) (impact.Report, error) {
	return impact.Of(s, id, only, window)
}

func (offline) Review(ctx context.Context, s *index.Snapshot, query changes.Query) (changes.Answer, error) {
	return changes.NewReviewer((*index.Snapshot).CheckItem).Review(ctx, s, query)
}

func (offline) RecentRevisions(ctx context.Context, s *index.Snapshot, repo string) model.RecentRevisions {
	return s.RecentRevisions(ctx, repo)
}

func (offline) Install(s *index.Snapshot, id string) (install.Guide, error) { return install.Of(s, id) }

func (offline) ReadFile(s *index.Snapshot, id, name string) (string, error) {
	return s.ReadFile(id, name)
}

func (offline) Respond(s *index.Snapshot, request, contextID string) (model.Responders, error) {
	return s.Respond(request, contextID)
}

func (offline) EditorLink(*index.Snapshot, string) string { return "" }

func siteOf(t testing.TB, sources ...string) Site {
	t.Helper()
	snapshot, err := index.Build(t.Context(), index.Options{Sources: sources})
	must(t, err)
	return Site{Snapshot: snapshot, Progress: model.Progress{Read: true, Ready: true}, Outside: offline{}, AssetVersion: "1"}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func html(t testing.TB, result Result) string {
	t.Helper()
	var text strings.Builder
	if result.Body != nil {
		must(t, result.Body.Render(t.Context(), &text))
	}
	return text.String()
}

func TestEveryPageRendersWithoutAServer(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	must(t, err)
	site := siteOf(t, sources...)
	listed, linkedFrom := map[string]bool{}, map[string]string{}
	for _, page := range All() {
		addresses := page.Addresses(site.Snapshot)
		if len(addresses) == 0 {
			t.Errorf("the demo has no %s", page.Route)
		}
		for _, address := range addresses {
			result, err := site.Open(t.Context(), address)
			must(t, err)
			document, err := goquery.NewDocumentFromReader(strings.NewReader(html(t, result)))
			must(t, err)
			if whole := document.Find("main h1").Length() > 0; result.Status != statusOK || whole == page.Fragment {
				t.Errorf("%s: status %d, a whole page: %t", address, result.Status, whole)
			}
			path, _, _ := strings.Cut(address, "?")
			listed[path] = true
			for _, a := range document.Find(`a[href^="/"]`).EachIter() {
				target, err := url.Parse(a.AttrOr("href", ""))
				must(t, err)
				linkedFrom[target.Path] = address
			}
		}
	}
	for path, from := range linkedFrom {
		if id, isZip := link.Match(link.ZipPage, path); isZip {
			_, err := install.Zip(site.Snapshot, id)
			must(t, err)
		} else if !listed[path] && !strings.HasPrefix(path, link.APIRoot) {
			t.Errorf("%s links to %s, which no page lists", from, path)
		}
	}
}

const oneCommand = "-- .claude/commands/ship.md --\nShips the release.\n"

func TestOutcomesAreValues(t *testing.T) {
	site := siteOf(t, fixture.Repo(t, oneCommand))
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
		{"/health/rules/nope", 404, "", "nothing at this address"},
	} {
		result, err := site.Open(t.Context(), c.address)
		must(t, err)
		if result.Status != c.status || result.Redirect != c.redirect || !strings.Contains(html(t, result), c.says) {
			t.Errorf("%s: status %d, redirect %q; want %+v", c.address, result.Status, result.Redirect, c)
		}
	}
	if _, err := site.Open(t.Context(), "/new?draft=x"); !errors.Is(err, errNoDrafts) {
		t.Errorf("a failure of the Outside came back as %v", err)
	}
}

func TestEveryPageWaitsForTheSources(t *testing.T) {
	site := Site{Snapshot: &index.Snapshot{}}
	for _, page := range All() {
		result, err := site.Open(t.Context(), link.Fill(page.Route, "any"))
		must(t, err)
		if !strings.Contains(html(t, result), "Reading your repositories") {
			t.Errorf("%s does not wait", page.Route)
		}
	}
}
