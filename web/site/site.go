// Package site makes the catalogue: the dashboard's pages for readers, as files that need no server.
package site

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/a-h/templ"
	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/views/markdown"
	"github.com/skillatlas/skillatlas/web/pages"
	"github.com/skillatlas/skillatlas/web/site/sitesearch"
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
			Snapshot: s, Progress: index.Progress{Read: true, Ready: true},
			Catalogue: &views.Catalogue{Topics: topics.Of(s), Findings: options.Findings},
		},
		planned: map[string]*page{}, lists: map[string]*topics.Topic{},
		others: Files{
			".nojekyll": nil, link.CatalogueStyles[1:]: bundle.Files["site.css"], link.CatalogueScript[1:]: bundle.ClassicScript(),
			link.CatalogueIcon[1:]: bundle.Files["favicon.svg"],
		},
	}
	for name, data := range sitesearch.Files(s.Items, s.CopiesOf, itemFile) {
		c.others["search/"+name] = data
	}
	if err := c.pack(ctx); err != nil {
		return nil, err
	}
	ctx = markdown.Steady(ctx)
	c.plan(ctx)

	planned := slices.Collect(maps.Values(c.planned))
	rendered, err := each(ctx, planned, func(p *page) ([]byte, error) { return c.render(ctx, p) })
	files := maps.Clone(c.others)
	for i, data := range rendered {
		files[planned[i].file] = data
	}
	return files, err
}

// pack works out how to get each item, and adds the zips.
func (c *catalogue) pack(ctx context.Context) error {
	type packed struct {
		guide install.Guide
		zip   install.Archive
	}
	all, err := each(ctx, c.Snapshot.Items, func(it *model.Item) (p packed, err error) {
		p.guide, p.zip, err = install.WithZip(c.Snapshot, it.ID)
		return p, err
	})
	guides := map[string]install.Guide{}
	for i, it := range c.Snapshot.Items {
		if guides[it.ID] = all[i].guide; all[i].guide.Download != nil {
			c.others[zipFile(it)] = all[i].zip.Data
		}
	}
	c.Guides = guides
	return err
}

// each works on every processor, and stops at the first failure.
func each[From, To any](ctx context.Context, list []From, work func(From) (To, error)) ([]To, error) {
	results := make([]To, len(list))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, one := range list {
		group.Go(func() (err error) {
			if err = context.Cause(running); err == nil {
				results[i], err = work(one)
			}
			return err
		})
	}
	return results, group.Wait()
}

// render makes a page in one pass. The views ask link.Href how to write each address.
func (c *catalogue) render(ctx context.Context, p *page) ([]byte, error) {
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	component, err := p.view()
	if err == nil {
		err = component.Render(link.WithTranslator(ctx, func(address string) string { return c.translate(p, address) }), out)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.file, err)
	}
	return bytes.Clone(out.Bytes()), nil
}
