package web

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestEventsTellOfAChangeAndEndWithTheServer(t *testing.T) {
	dir := testenv.Repo(t, "-- .claude/commands/first.md --\nGoes first.\n")
	live, err := index.Start(t.Context(), index.Options{Sources: []string{dir}, Follow: true})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, live.Close()) })
	_, err = live.Wait(t.Context())
	testenv.Must(t, err)
	ctx, shutDown := context.WithCancel(t.Context())
	defer shutDown()
	s := site{t: t, app: newApp(ctx, live, Options{})}

	response, err := http.Get("http://" + s.listen() + "/api/v1/events")
	testenv.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	if response.Header.Get("Content-Type") != "text/event-stream" || response.Header.Get("Content-Security-Policy") == "" {
		t.Errorf("headers %v", response.Header)
	}
	events := bufio.NewReader(response.Body)
	next := func() (progress index.Progress) {
		line, err := events.ReadString('\n')
		testenv.Must(t, err)
		testenv.Must(t, json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &progress))
		_, err = events.Discard(1)
		testenv.Must(t, err)
		return progress
	}
	first := next()
	testenv.Must(t, disk.ExtractTxtar(dir, "-- .claude/commands/second.md --\nFeed the walrus.\n"))
	last := next()
	for !strings.Contains(s.get("/api/v1/search?q=walrus").body, `"second"`) {
		last = next()
	}
	if !first.Ready || last.Version <= first.Version {
		t.Errorf("first %+v, then %+v", first, last)
	}
	shutDown()
	_, err = io.Copy(io.Discard, events)
	testenv.Must(t, err)
}
