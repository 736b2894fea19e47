package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// listen serves the site on a real socket, so that a test can see the errors that the HTTP server sends before any handler runs.
func (s site) listen() string {
	s.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(s.t, err)
	go func() { _ = s.app.Listener(listener) }()
	s.t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}

func sendRaw(t *testing.T, address, request string) reply {
	t.Helper()
	connection, err := net.Dial("tcp", address)
	testenv.Must(t, err)
	defer func() { _ = connection.Close() }()
	_, err = io.WriteString(connection, request)
	testenv.Must(t, err)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	testenv.Must(t, err)
	body, _ := io.ReadAll(response.Body)
	testenv.Must(t, response.Body.Close())
	return reply{response.StatusCode, response.Header, string(body)}
}

func TestRequestsThatReachNoHandlerAreRefusedWithThePolicy(t *testing.T) {
	address := demoSite(t, Options{Token: "sesame"}).listen()
	const rest = " HTTP/1.1\r\nHost: localhost\r\n"
	// It fills the server's buffer exactly, since unread bytes would reset the connection.
	long := ("GET /" + rest + "Cookie: " + strings.Repeat("a", maxHeaderSize))[:maxHeaderSize]
	for _, c := range []struct {
		request string
		status  int
		says    string
	}{
		{"BREW /" + rest + "\r\n", 400, "method"},
		{"nonsense\r\n\r\n", 400, ""},
		{long, 431, "limit of 64 KiB"},
		{fmt.Sprintf("POST /new%sContent-Length: %d\r\n\r\n", rest, maxBodySize+1), 413, "limit of 4 MiB"},
		{"POST /new" + rest + "Authorization: Bearer sesame\r\nContent-Encoding: gzip\r\nContent-Length: 0\r\n\r\n", 415, "uncompressed"},
		{"GET /readyz" + rest + "\r\n", 200, "ok"},
	} {
		got := sendRaw(t, address, c.request)
		if got.status != c.status || !strings.Contains(got.body, c.says) ||
			got.header.Get("Content-Security-Policy") != contentSecurityPolicy {
			t.Errorf("%.30q: status %d, want %d; headers %v; body %.200q", c.request, got.status, c.status, got.header, got.body)
		}
		if !strings.Contains(c.request, "sesame") && strings.Contains(got.body, "storefront") {
			t.Errorf("%.30q: a stranger learns the name of a source", c.request)
		}
	}
}

func TestEachLimitIsNamedAndTheRestKeepsWorking(t *testing.T) {
	agent := func(name, frontmatter, body string) string {
		return fmt.Sprintf("-- .claude/agents/%s.md --\n---\nname: %[1]s\ndescription: Helps.\n%s\n---\n%s\n", name, frontmatter, body)
	}
	aliases := "k0: &k0 [x, x, x, x, x, x, x, x, x, x]"
	for i := range 9 {
		aliases += fmt.Sprintf("\nk%d: &k%[1]d [%s]", i+1, strings.Repeat(fmt.Sprintf("*k%d, ", i), 10))
	}
	var files strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&files, "-- .claude/skills/crowded/%d.txt --\n", i)
	}
	s := repoSite(t, agent("sound", "", "Feed the walrus.")+agent("other", "", "")+
		agent("large", "", strings.Repeat("a", 4<<20))+
		agent("wordy", "k: "+strings.Repeat("a", 256<<10), "")+
		agent("nested", "k: "+strings.Repeat("[", 100)+strings.Repeat("]", 100), "")+
		agent("aliased", aliases, "")+
		"-- "+strings.Repeat("d/", 66)+"SKILL.md --\n-- .claude/skills/crowded/SKILL.md --\nCrowded.\n"+files.String())

	findings := s.get("/api/v1/findings?rule=past-limit").body
	for _, limit := range []string{
		"4 MiB", "256 KiB", "nested past the limit of 64", "20000 values", "are past the limit of 64", "limit of 2000.",
	} {
		if !strings.Contains(findings, limit) {
			t.Errorf("no finding names %q: %s", limit, findings)
		}
	}
	pair := url.Values{"a": {s.id("sound")}, "b": {s.id("other")}, "edited": {"true"}, "first": {strings.Repeat("a", 16<<10+1)}}
	for limit, got := range map[string]reply{
		"limit is 1000":    s.get("/api/v1/search?q=" + strings.Repeat("a", 1001)),
		"limit of 256 KiB": s.send("POST", "/api/v1/similar", strings.Repeat("a", 256<<10+1)),
		"limit of 16 KiB":  s.get("/api/v1/overlaps/pair?" + pair.Encode()),
		"limit of 6":       s.get("/api/v1/items/" + s.id("sound") + "/flow?depth=7"),
		"limit of 100":     s.get("/api/v1/items/" + s.id("sound") + "/flow?breadth=101"),
	} {
		if got.status != http.StatusBadRequest || !strings.Contains(got.body, limit) {
			t.Errorf("%s: status %d, body %.200s", limit, got.status, got.body)
		}
	}
	s.page("/browse?q=walrus").lists("#results [data-target]", "sound")
}

type brokenError struct{}

func (brokenError) Error() string { panic("on purpose") }

func TestAPanicStaysInItsRequest(t *testing.T) {
	s := demoSite(t, Options{})
	s.app.Get("/handler", func(*fiber.Ctx) error { panic("on purpose") })
	s.app.Get("/error-page", func(*fiber.Ctx) error { return brokenError{} })
	s.app.Get("/stream", func(c *fiber.Ctx) error {
		streamResponseBody(c, func(*bufio.Writer) { panic("on purpose") })
		return nil
	})
	for address, status := range map[string]int{"/handler": 500, "/error-page": 500, "/stream": 200} {
		got := s.get(address)
		if got.status != status || strings.Contains(got.body, "on purpose") || got.header.Get("Content-Security-Policy") == "" {
			t.Errorf("%s: status %d, headers %v, body %.200s", address, got.status, got.header, got.body)
		}
	}
	s.page("/")
}
