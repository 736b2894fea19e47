// Package site generates the catalogue, which is a static site made from the dashboard's pages that needs no server.
package site

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/a-h/templ"
	"golang.org/x/sync/errgroup"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/web/pages"
	"github.com/skillatlas/skillatlas/web/site/sitesearch"
)

// Options says what a catalogue holds.
type Options struct {
	// Findings adds pages for lint findings and for conflicts between descriptions.
	Findings bool
}

// Files maps each path of a catalogue, with forward slashes, to the function that makes the file's content.
// A page is rendered only when its function is called, so all pages are never in memory at once.
type Files map[string]func() ([]byte, error)

// catalogueBuilder holds the pages and files of a static site while the site is being generated.
type catalogueBuilder struct {
	pages.Site
	// planned holds each page by its address on the dashboard. Several addresses may share a page.
	planned map[string]*plannedPage
	// others holds the files that are not pages: styles, scripts, the search index and zips.
	others map[string][]byte
	// lists maps a repository's name, or the id of a plugin's context, to the topic that lists its items.
	lists map[string]*topics.Topic
}

// Make returns the files of the static site for a snapshot. The same snapshot always gives the same bytes.
func Make(ctx context.Context, s *index.Snapshot, options Options) (Files, error) {
	bundle := static.Load(diagram.CSS)
	c := &catalogueBuilder{
		Site: pages.Site{
			Snapshot: s, Progress: index.Progress{Read: true, Ready: true},
			Catalogue: &views.Catalogue{Topics: topics.Of(s), Findings: options.Findings},
		},
		planned: map[string]*plannedPage{}, lists: map[string]*topics.Topic{},
		others: map[string][]byte{
			noJekyllFile: nil, link.CatalogueStyles[1:]: bundle.Files["site.css"], link.CatalogueScript[1:]: bundle.ClassicScript(),
			link.CatalogueIcon[1:]: bundle.Files["favicon.svg"],
		},
	}
	var searchFiles map[string][]byte
	var zipErr, mapErr error
	parallel.Do(func() { searchFiles = sitesearch.Files(s.Items, s.CopiesOf, itemPagePath) }, func() {
		zipErr = c.addZips(ctx)
		c.addAllPages(ctx)
		mapErr = c.addAtlasPages(ctx)
	})
	if err := cmp.Or(zipErr, mapErr); err != nil {
		return nil, err
	}
	for name, data := range searchFiles {
		c.others["search/"+name] = data
	}

	files := Files{}
	for name, data := range c.others {
		files[name] = func() ([]byte, error) { return data, nil }
	}
	for _, p := range c.planned {
		files[p.file] = func() ([]byte, error) { return c.renderPage(ctx, p) }
	}
	return files, nil
}

// addZips works out how to install each item, and adds the zip of each that can be downloaded.
func (c *catalogueBuilder) addZips(ctx context.Context) error {
	type packed struct {
		guide install.Guide
		zip   install.Archive
	}
	packer := install.NewPacker(c.Snapshot)
	defer packer.Close()
	all := make([]packed, len(c.Snapshot.Items))
	err := forEachInParallel(ctx, c.Snapshot.Items, func(i int, it *model.Item) (err error) {
		all[i].guide, all[i].zip, err = packer.WithZip(it.ID)
		return err
	})
	guides := map[string]install.Guide{}
	for i, it := range c.Snapshot.Items {
		guides[it.ID] = all[i].guide
		if all[i].guide.Download != nil {
			c.others[itemZipPath(it)] = all[i].zip.Data
		}
	}
	c.Guides = guides
	return err
}

// forEachInParallel calls work for each element of a list, on all processors, and stops at the first error.
func forEachInParallel[T any](ctx context.Context, list []T, work func(i int, element T) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, element := range list {
		group.Go(func() error {
			if err := context.Cause(running); err != nil {
				return err
			}
			return work(i, element)
		})
	}
	return group.Wait()
}

// renderPage renders one page to HTML. The views call link.Href to convert each dashboard URL into a link within the static site.
func (c *catalogueBuilder) renderPage(ctx context.Context, p *plannedPage) ([]byte, error) {
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	component, err := p.view()
	if err == nil {
		err = component.Render(link.WithTranslator(ctx, func(address string) string { return c.translateDashboardURL(p, address) }), out)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.file, err)
	}
	return compactHTML(out.Bytes()), nil
}
