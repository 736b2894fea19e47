package index_test

import (
	"io"
	"os"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/demo"
)

func succeed(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

// benchSources is the folder that BENCH_SOURCE names, or else the demo.
func benchSources(b *testing.B) []string {
	if dir := os.Getenv("BENCH_SOURCE"); dir != "" {
		return []string{dir}
	}
	sources, err := demo.Extract(b.TempDir())
	succeed(b, err)
	return sources
}

func BenchmarkBuild(b *testing.B) {
	options := index.Options{Sources: benchSources(b)}
	for b.Loop() {
		_, err := index.Build(b.Context(), options)
		succeed(b, err)
	}
}

// BenchmarkStage runs each stage of a build alone, on one repository at a time.
func BenchmarkStage(b *testing.B) {
	snapshot, err := index.Build(b.Context(), index.Options{Sources: benchSources(b)})
	succeed(b, err)
	open := func(r *reading.Repo) *source.Tree {
		tree, err := source.Open(r.Origin.Dir)
		succeed(b, err)
		return tree
	}
	type opened struct {
		*reading.Repo
		tree   *source.Tree
		layout *discover.Layout
	}
	var readings []opened
	for _, listed := range snapshot.Repos {
		r := snapshot.Repo(listed.Name)
		tree := open(r)
		b.Cleanup(tree.Close)
		readings = append(readings, opened{r, tree, discover.Scan(tree, r.Name)})
	}
	perRepo := func(stage func(opened)) func() {
		return func() {
			for _, r := range readings {
				stage(r)
			}
		}
	}
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"discover", perRepo(func(r opened) {
			tree := open(r.Repo) // a tree lists each folder only once
			defer tree.Close()
			discover.Scan(tree, r.Name)
		})},
		{"resolve", perRepo(func(r opened) { resolve.Build(r.Name, r.tree, r.layout, nil, nil) })},
		{"edges", perRepo(func(r opened) { calls.Edges(r.Catalog.Items, r.Catalog.Contexts, nil) })},
		{"lint", perRepo(func(r opened) {
			lint.Run(&lint.Input{Catalog: r.Catalog, Tree: r.tree, Edges: r.Edges, Config: r.Config})
		})},
		{"overlap", func() { overlap.Analyze(snapshot.Items, snapshot.Contexts, nil) }},
		{"export", func() { succeed(b, snapshot.Export(io.Discard)) }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			for b.Loop() {
				stage.run()
			}
		})
	}
}

// BenchmarkStart times a Live until it is ready, and closes it.
func BenchmarkStart(b *testing.B) {
	options := index.Options{Sources: benchSources(b)}
	start := func(b *testing.B) {
		live, err := index.Start(b.Context(), options)
		succeed(b, err)
		_, err = live.Wait(b.Context())
		succeed(b, err)
		succeed(b, live.Close())
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			options.CacheDir = b.TempDir()
			start(b)
		}
	})
	b.Run("cached", func(b *testing.B) {
		options.CacheDir = b.TempDir()
		start(b)
		for b.Loop() {
			start(b)
		}
	})
}

// BenchmarkReread times the next reading of each repository, where nothing has changed.
func BenchmarkReread(b *testing.B) {
	roster, err := reading.NewSourceList(reading.Options{Sources: benchSources(b)})
	succeed(b, err)
	memories := map[*reading.Repo]*reading.Memory{}
	for _, origin := range roster.Origins() {
		memory := reading.NewMemory("")
		first, _ := origin.Unread().Reread(b.Context(), nil, memory)
		memories[first] = memory
	}
	for b.Loop() {
		for r, memory := range memories {
			memory.Touched = map[string]bool{}
			r.Reread(b.Context(), nil, memory)
		}
	}
}
