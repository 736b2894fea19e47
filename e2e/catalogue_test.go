package e2e

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/web/site"
)

// publishDemo writes the demo's catalogue, and gives its addresses under a subpath and on disk.
func publishDemo(t *testing.T) (files site.Files, places map[string]dashboard) {
	t.Helper()
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	snapshot, err := index.Build(t.Context(), index.Options{Sources: sources})
	testenv.Must(t, err)
	files, err = site.Make(t.Context(), snapshot, site.Options{Findings: true})
	testenv.Must(t, err)
	dir := t.TempDir()
	_, err = site.Write(t.Context(), dir, files)
	testenv.Must(t, err)
	return files, placesOf(t, dir)
}

// placesOf gives the addresses of a folder: served under a subpath, and on disk.
func placesOf(t *testing.T, dir string) map[string]dashboard {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix("/team/skills", http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	return map[string]dashboard{
		"subpath": {url: server.URL + "/team/skills"},
		"disk":    {url: "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")},
	}
}

func TestTheCatalogueLeadsFromANeedToItsInstallation(t *testing.T) {
	t.Parallel()
	_, places := publishDemo(t)
	for name, place := range places {
		t.Run(name, func(t *testing.T) {
			p := newPage(t, place)
			p.open("/compare.html")
			p.press("/")
			p.press("release notes" + kb.Enter)
			p.see("[data-site-results] [data-target]", "release-notes")
			p.seeNo("[data-site-browse]:not([hidden])")
			p.follow("[data-site-results] [data-target]", "release-notes")
			p.see("#get", "Download")
			p.follow(".tabs a", "Flow")
			p.see(".diagram-tools button", "Fit")

			p.follow(".sections a", "Plugins")
			p.follow(".topics a", "")
			p.see("#get", "/plugin install")
		})
	}
}

func TestEachSortOfCataloguePageIsAccessible(t *testing.T) {
	t.Parallel()
	files, places := publishDemo(t)
	p := newPage(t, places["subpath"])
	particular, seen := regexp.MustCompile(`[a-z0-9-]*?[0-9a-f]{12}|^rule/[a-z-]+|all-[a-z-]+`), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if sort := particular.ReplaceAllString(name, "*"); strings.HasSuffix(name, ".html") && !seen[sort] {
			seen[sort] = true
			p.open("/" + name)
			p.checkAccessible()
		}
	}
	p.open("/index.html?q=review")
	p.see("[data-site-results] [data-target]", "")
	p.checkAccessible()
}
