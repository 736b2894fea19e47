package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// site is the whole server over some sources, without a socket.
type site struct {
	t        *testing.T
	app      *fiber.App
	snapshot *index.Snapshot
}

func newSite(t *testing.T, options Options, sources ...string) site {
	t.Helper()
	return siteOf(t, options, index.Options{Sources: sources})
}

func siteOf(t *testing.T, options Options, reading index.Options) site {
	t.Helper()
	live, err := index.Start(t.Context(), reading)
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, live.Close()) })
	snapshot, err := live.Wait(t.Context())
	testenv.Must(t, err)
	return site{t, newApp(t.Context(), live, options), snapshot}
}

func demoSite(t *testing.T, options Options) site {
	t.Helper()
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	return newSite(t, options, sources...)
}

// repoSite serves one repository, given as a txtar archive.
func repoSite(t *testing.T, archive string) site {
	t.Helper()
	return newSite(t, Options{}, testenv.Repo(t, archive))
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send makes a request to localhost. The headers are pairs of names and values.
func (s site) send(method, address, body string, headers ...string) reply {
	s.t.Helper()
	req := httptest.NewRequest(method, address, strings.NewReader(body))
	req.Host = "localhost:7077"
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
		if pair[0] == "Host" {
			req.Host = pair[1]
		}
	}
	response, err := s.app.Test(req, -1)
	testenv.Must(s.t, err)
	text, err := io.ReadAll(response.Body)
	testenv.Must(s.t, err)
	testenv.Must(s.t, response.Body.Close())
	return reply{response.StatusCode, response.Header, string(text)}
}

func (s site) get(address string, headers ...string) reply {
	s.t.Helper()
	return s.send(http.MethodGet, address, "", headers...)
}

// document is a page, or a part of one.
type document struct {
	*goquery.Selection
	t       *testing.T
	address string
}

// page gets an address that must answer with 200.
func (s site) page(address string) document {
	s.t.Helper()
	address, _, _ = strings.Cut(address, "#")
	got := s.get(address)
	if got.status != http.StatusOK {
		s.t.Fatalf("%s answered with %d", address, got.status)
	}
	return s.parse(address, got)
}

func (s site) parse(address string, got reply) document {
	s.t.Helper()
	parsed, err := goquery.NewDocumentFromReader(strings.NewReader(got.body))
	testenv.Must(s.t, err)
	return document{parsed.Selection, s.t, address}
}

// id finds the first item with a name.
func (s site) id(name string) string {
	s.t.Helper()
	for _, item := range s.snapshot.Items {
		if item.Name == name {
			return item.ID
		}
	}
	s.t.Fatalf("no item is named %q", name)
	return ""
}

// texts gives the text of each match, with its white space folded.
func (d document) texts(selector string) []string {
	return d.Find(selector).Map(func(_ int, match *goquery.Selection) string {
		return strings.Join(strings.Fields(match.Text()), " ")
	})
}

// has checks that an element which matches the selector contains the text. With an empty text, it only checks that one exists.
func (d document) has(selector, text string) {
	d.t.Helper()
	if got := d.texts(selector); !slices.ContainsFunc(got, func(s string) bool { return strings.Contains(s, text) }) {
		d.t.Errorf("%s: no %s holds %q; they hold %q", d.address, selector, text, got)
	}
}

// lists checks that the elements which match the selector have exactly these texts. Without texts, it checks that none matches.
func (d document) lists(selector string, want ...string) {
	d.t.Helper()
	if got := d.texts(selector); !slices.Equal(got, want) {
		d.t.Errorf("%s: %s gives %q, want %q", d.address, selector, got, want)
	}
}

// href returns the link target of the first element that matches the selector.
func (d document) href(selector string) string {
	d.t.Helper()
	address, found := d.Find(selector).Attr("href")
	if !found {
		d.t.Fatalf("%s: no link matches %s", d.address, selector)
	}
	return address
}
