package web

import (
	"cmp"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
)

// BenchmarkPage serves the folder that BENCH_SOURCE names, or else the demo.
func BenchmarkPage(b *testing.B) {
	succeed := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	sources, err := demo.Extract(b.TempDir())
	succeed(err)
	if dir := os.Getenv("BENCH_SOURCE"); dir != "" {
		sources = []string{dir}
	}
	live, err := index.Start(b.Context(), index.Options{Sources: sources})
	succeed(err)
	b.Cleanup(func() { succeed(live.Close()) })
	snapshot, err := live.Wait(b.Context())
	succeed(err)
	serve := newApp(b.Context(), live, Options{}).Handler()

	edges := map[string]int{}
	for _, edge := range snapshot.Edges {
		edges[edge.From]++
	}
	busiest := slices.MaxFunc(snapshot.Items, func(x, y *model.Item) int { return cmp.Compare(edges[x.ID], edges[y.ID]) })
	for _, page := range []struct{ name, address string }{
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
	} {
		b.Run(page.name, func(b *testing.B) {
			var request fasthttp.Request
			request.SetRequestURI("http://localhost" + page.address)
			for b.Loop() {
				var exchange fasthttp.RequestCtx
				exchange.Init(&request, nil, nil)
				if serve(&exchange); exchange.Response.StatusCode() != http.StatusOK {
					b.Fatalf("%s answered with %d", page.address, exchange.Response.StatusCode())
				}
				b.ReportMetric(float64(len(exchange.Response.Body()))/1000, "KB")
			}
		})
	}
}
