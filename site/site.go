// Package site makes the catalogue: the dashboard's pages for readers, as files that need no server.
package site

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/sitesearch"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/pages"
	"github.com/skillatlas/skillatlas/views/questions"
)

// Options says what a catalogue holds.
type Options struct {
	// Findings adds findings and conflicts.
	Findings bool
}

// Files holds a catalogue by path, with forward slashes.
type Files map[string][]byte

// catalogue is one site while it is being made.
type catalogue struct {
	pages.Site
	// planned holds each page by its address on the dashboard.
	planned map[string]*page
	// others holds the files that are no pages.
	others Files
	// lists leads from a repository's name, or a context's id, to its topic.
	lists map[string]*topics.Topic
}

// Make renders the catalogue of a snapshot. The same snapshot gives the same bytes.
func Make(ctx context.Context, s *index.Snapshot, options Options) (Files, error) {
	bundle := static.Load(diagram.CSS)
	c := &catalogue{
		Site: pages.Site{
			Snapshot: s, Progress: model.Progress{Read: true, Ready: true}, Outside: outside{},
			Catalogue: &views.Catalogue{Topics: topics.Of(s), Findings: options.Findings},
		},
		planned: map[string]*page{}, lists: map[string]*topics.Topic{},
		others: Files{
			".nojekyll": nil, "assets/site.css": bundle.Files["site.css"], "assets/site.js": bundle.ClassicScript(),
			"assets/favicon.svg": bundle.Files["favicon.svg"],
		},
	}
	for name, data := range sitesearch.Files(s.Items, itemFile) {
		c.others["search/"+name] = data
	}
	c.plan(ctx)

	files := maps.Clone(c.others)
	var adding sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range c.planned {
		group.Go(func() error {
			if running.Err() != nil {
				return context.Cause(running)
			}
			data, err := c.render(p)
			if err != nil {
				return fmt.Errorf("%s: %w", p.file, err)
			}
			adding.Lock()
			defer adding.Unlock()
			files[p.file] = data
			return nil
		})
	}
	return files, group.Wait()
}

func (c *catalogue) render(p *page) ([]byte, error) {
	document, err := p.parse()
	if err != nil {
		return nil, err
	}
	c.relink(document, p.file)
	var out bytes.Buffer
	err = html.Render(&out, document)
	return bytes.Clone(out.Bytes()), err
}

// outside answers what the planned pages ask, and nothing that is true of this machine alone.
type outside struct{ questions.Outside }

// History is left out: it would take a run of git for each item, and differ with the depth of a clone.
func (outside) History(context.Context, *index.Snapshot, string) (model.History, error) {
	return model.History{}, nil
}

func (outside) ReadFile(s *index.Snapshot, id, name string) (string, error) {
	return s.ReadFile(id, name)
}

func (outside) EditorLink(*index.Snapshot, string) string { return "" }
