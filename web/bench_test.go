package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const heaviestPage = 300_000

type benchPage struct{ name, address string }

// startBench indexes the folder that BENCH_SOURCE names, or else the demo, and
// any extra sources.
func startBench(b *testing.B, extra ...string) (*index.Live, []benchPage) {
	sources, err := demo.Extract(b.TempDir())
	testenv.Must(b, err)
	if dir := os.Getenv("BENCH_SOURCE"); dir != "" {
		sources = []string{dir}
	}
	live, err := index.Start(b.Context(), index.Options{Sources: append(sources, extra...), CacheDir: b.TempDir()})
	testenv.Must(b, err)
	b.Cleanup(func() { testenv.Must(b, live.Close()) })
	snapshot, err := live.Wait(b.Context())
	testenv.Must(b, err)

	edges := map[string]int{}
	for _, edge := range snapshot.Edges {
		edges[edge.From]++
	}
	busiest := slices.MaxFunc(snapshot.Items, func(x, y *model.Item) int { return cmp.Compare(edges[x.ID], edges[y.ID]) })
	return live, []benchPage{
		{"overview", "/"},
		{"browse", "/browse"},
		{"search", "/browse?q=write+release+notes"},
		{"item", "/item/" + busiest.ID},
		{"flow", "/item/" + busiest.ID + "/flow"},
		{"flows", "/flows"},
		{"map", "/flows/map"},
		{"overlaps", "/overlaps"},
		{"families", "/overlaps/families"},
		{"compare", "/compare"},
		{"health", "/health"},
	}
}

func BenchmarkPage(b *testing.B) {
	live, pages := startBench(b)
	serve := newApp(b.Context(), live, Options{}).Handler()
	for _, page := range pages {
		b.Run(page.name, func(b *testing.B) {
			var request fasthttp.Request
			request.SetRequestURI("http://localhost" + page.address)
			for b.Loop() {
				var exchange fasthttp.RequestCtx
				exchange.Init(&request, nil, nil)
				serve(&exchange)
				status, size := exchange.Response.StatusCode(), len(exchange.Response.Body())
				if status != http.StatusOK || size > heaviestPage {
					b.Fatalf("%s answered with %d and %d bytes", page.address, status, size)
				}
				b.ReportMetric(float64(size)/1000, "KB")
			}
		})
	}
}

// BenchmarkClientsWhileFilesChange has 32 clients load pages while a skill is
// saved five times a second. It logs the live heap every ten seconds.
func BenchmarkClientsWhileFilesChange(b *testing.B) {
	const clients = 32
	skill := func(version int) string {
		return fmt.Sprintf("-- .claude/skills/job-%d/SKILL.md --\n---\ndescription: Writes release notes, take %d.\n---\n", version%100,
			version)
	}
	dir := testenv.Repo(b, skill(0))
	live, pages := startBench(b, dir)
	listener, err := new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
	testenv.Must(b, err)
	go func() { _ = Serve(b.Context(), listener, live, Options{}) }()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}

	b.Run("pages", func(b *testing.B) {
		var requests atomic.Int64
		ctx, stop := context.WithCancel(b.Context())
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			for version := 1; ctx.Err() == nil; version++ {
				if err := disk.ExtractTxtar(dir, skill(version)); err != nil {
					b.Error(err)
				}
				time.Sleep(200 * time.Millisecond)
				if version%50 == 0 {
					heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
					metrics.Read(heap)
					fmt.Printf("%d requests, %d MB live\n", requests.Load(), heap[0].Value.Uint64()>>20)
				}
			}
		}()
		b.SetParallelism(max(1, clients/runtime.GOMAXPROCS(0)))
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				page := pages[int(requests.Add(1))%len(pages)]
				if err := fetch(ctx, client, "http://"+listener.Addr().String()+page.address); err != nil {
					b.Error(page.name, err)
				}
			}
		})
		stop()
		<-stopped
	})
	client.CloseIdleConnections()
}

func fetch(ctx context.Context, client *http.Client, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("answered with %s", response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
