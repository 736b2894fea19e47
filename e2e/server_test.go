// Package e2e drives the dashboard in headless Chromium.
//
// The tests skip where there is no browser. E2E_BROWSER names one that is not
// on PATH, and E2E_AXE the axe.min.js that the accessibility tests need.
package e2e

import (
	"context"
	"net"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/web"
)

// dashboard is a running server.
type dashboard struct {
	url  string
	live *index.Live
	// stop ends the server, and waits for that.
	stop func()
}

// serve indexes some folders, and serves them until the test ends.
func serve(t *testing.T, sources ...string) dashboard {
	t.Helper()
	live, err := index.Start(t.Context(), index.Options{Sources: sources, Follow: true})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, live.Close()) })
	_, err = live.Wait(t.Context())
	testenv.Must(t, err)
	return listen(t, live, "127.0.0.1:0", web.Options{})
}

func listen(t *testing.T, live *index.Live, address string, options web.Options) dashboard {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	testenv.Must(t, err)

	// t.Context would end before the cleanups, while the page is still open.
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error)
	go func() { served <- web.Serve(ctx, listener, live, options) }()
	stop := sync.OnceFunc(func() {
		cancel()
		testenv.Must(t, <-served)
	})
	t.Cleanup(stop)
	return dashboard{"http://" + listener.Addr().String(), live, stop}
}

func serveDemo(t *testing.T) dashboard {
	t.Helper()
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	return serve(t, sources...)
}

// item is the address of the first item with a name.
func (p *page) item(name string) string {
	p.t.Helper()
	snapshot, _, _ := p.live.State()
	for _, item := range snapshot.Items {
		if item.Name == name {
			return "/item/" + item.ID
		}
	}
	p.t.Fatalf("no item is named %q", name)
	return ""
}
