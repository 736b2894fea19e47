package site

import (
	"bytes"
	"context"
	"errors"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"golang.org/x/net/html"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// rowsOnPage is the length at which a list goes on to another page.
const rowsOnPage = 100

// page is one HTML file of the catalogue.
type page struct {
	file  string
	parse func() (*html.Node, error)
	// ids holds its anchors. It is worked out only if another page links to one.
	ids func() map[string]bool
}

func (c *catalogue) add(ctx context.Context, address, file string, view func() (templ.Component, error)) {
	p := &page{file: file, parse: func() (*html.Node, error) {
		var out bytes.Buffer
		component, err := view()
		if err == nil {
			err = component.Render(ctx, &out)
		}
		if err != nil {
			return nil, err
		}
		return html.Parse(&out)
	}}
	p.ids = sync.OnceValue(func() map[string]bool {
		if document, err := p.parse(); err == nil { // an error is reported when the page itself is made
			return idsIn(document)
		}
		return nil
	})
	c.planned[address] = p
}

// addServed adds a page as the dashboard answers it.
func (c *catalogue) addServed(ctx context.Context, address, file string) {
	c.add(ctx, address, file, func() (templ.Component, error) {
		result, err := c.Open(ctx, address)
		if err == nil && result.Status != 200 {
			err = errors.New("the dashboard has no page at " + address)
		}
		return result.Body, err
	})
}

// addOwn adds a page that only the catalogue has.
func (c *catalogue) addOwn(ctx context.Context, address, file string, view func(views.Frame) templ.Component) {
	c.add(ctx, address, file, func() (templ.Component, error) {
		frame, err := c.Frame(address)
		return view(frame), err
	})
}

// addList adds as many pages as a list needs, and one for an empty list.
func (c *catalogue) addList(ctx context.Context, address, stem string, length int, view func(views.Frame, question.Page) templ.Component) {
	for offset := 0; offset < max(length, 1); offset += rowsOnPage {
		at, file := address, stem
		if offset > 0 {
			// Keys are in the order of the alphabet, and offset follows the others.
			joint := "?"
			if strings.Contains(address, "?") {
				joint = "&"
			}
			at, file = address+joint+"offset="+strconv.Itoa(offset), stem+"-"+strconv.Itoa(offset/rowsOnPage+1)
		}
		c.addOwn(ctx, at, file+".html", func(f views.Frame) templ.Component {
			return view(f, question.Page{Offset: offset, Limit: rowsOnPage})
		})
	}
}

// plan lists every file. A page of the dashboard that is not named here is not published.
func (c *catalogue) plan(ctx context.Context) {
	c.addOwn(ctx, link.OverviewPage, frontFile, views.Front)
	c.addServed(ctx, link.ComparePage, "compare.html")
	c.planTopic(ctx, c.Catalogue.Topics.All)
	for basis, list := range c.Catalogue.Topics.By {
		if len(list) > 0 {
			c.addOwn(ctx, link.Topics(string(basis)), "topic/"+string(basis)+".html",
				func(f views.Frame) templ.Component { return views.Topics(f, basis) })
		}
		for _, topic := range list {
			c.planTopic(ctx, topic)
		}
	}
	for _, it := range c.Snapshot.Items {
		c.planItem(ctx, it)
	}
	if c.Catalogue.Findings {
		c.planFindings(ctx)
	}
}

func (c *catalogue) planTopic(ctx context.Context, t *topics.Topic) {
	stem := "topic/" + string(t.Basis)
	if t.Basis != topics.Everything {
		stem += "-" + fileName(t.Name, t.Key)
	}
	if t.Basis == topics.Repository {
		c.lists[t.Key] = t
	} else if t.Plugin != nil {
		c.lists[t.Plugin.Placements[0].Context] = t
	}
	for _, kind := range append([]model.Kind{""}, views.TopicKinds(t)...) {
		items := t.OfKind(kind)
		c.addList(ctx, views.TopicAddress(t, kind), strings.TrimSuffix(stem+"-"+string(kind), "-"), len(items),
			func(f views.Frame, window question.Page) templ.Component {
				part, paging := question.Cut(items, window)
				return views.Topic(f, t, part, paging)
			})
	}
}

func (c *catalogue) planItem(ctx context.Context, it *model.Item) {
	stem := itemStem(it)
	c.addServed(ctx, link.Item(it.ID), itemFile(it))
	for view, direction := range map[string]flow.Direction{"flow": flow.Both, "sequence": flow.Out} {
		if flow, err := flow.Around(c.Snapshot, it.ID, flow.Options{Direction: direction}); err == nil && len(flow.Edges) > 0 {
			c.addServed(ctx, views.CatalogueFlow(it.ID, view == "sequence"), stem+"-"+view+".html")
		}
	}
	if address := link.Anatomy(it.ID); len(it.Files) > 0 {
		c.add(ctx, address, stem+"-files.html", func() (templ.Component, error) { return c.SupportingFiles(ctx, address, it.ID) })
	}
	for _, file := range it.Files {
		if name, isMarkdown := strings.CutSuffix(path.Base(file.Path), ".md"); isMarkdown && file.Text != "" {
			c.addServed(ctx, link.File(it.ID, file.Path), stem+"-"+fileName(name, file.Path)+".html")
		}
	}
}

func (c *catalogue) planFindings(ctx context.Context) {
	s := c.Snapshot
	findings := health.Findings(s, health.FindingsQuery{}).Total
	c.addList(ctx, link.HealthPage, "findings", findings, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueFindings(f, health.Findings(s, health.FindingsQuery{Page: w}))
	})
	conflicts := func(w question.Page) rivals.ClusterList {
		return rivals.List(s, rivals.Query{Level: model.Conflict, Page: w})
	}
	c.addList(ctx, link.OverlapsPage, "conflicts", conflicts(question.Page{}).Total, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueConflicts(f, conflicts(w))
	})
	for _, finding := range s.Findings {
		c.addServed(ctx, link.Rule(finding.Rule), "rule/"+finding.Rule+".html")
	}
}
