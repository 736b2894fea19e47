package site

import (
	"context"
	"errors"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// rowsOnPage is how many rows of a list one page shows.
const rowsOnPage = 100

// page is one HTML file of the catalogue.
type page struct {
	file string
	view func() (templ.Component, error)
	// headings returns the ids of the headings of the Markdown document that the page shows. It is nil for other pages.
	headings func() map[string]bool
}

func (p *page) hasHeading(id string) bool {
	return p.headings != nil && id != "" && !isLine(id) && p.headings()[id]
}

func (c *catalogue) add(address, file string, view func() (templ.Component, error)) {
	c.planned[address] = &page{file: file, view: view}
}

// addServed adds a page that the dashboard has too. document is the Markdown that it shows, if any.
// The document's headings are looked for only if some link names one.
func (c *catalogue) addServed(ctx context.Context, address, file, document string) {
	c.add(address, file, func() (templ.Component, error) {
		result, err := c.Open(ctx, address)
		if err == nil && result.Status != 200 {
			err = errors.New("the dashboard has no page at " + address)
		}
		return result.Body, err
	})
	if document != "" {
		c.planned[address].headings = sync.OnceValue(func() map[string]bool { return views.HeadingIDs(document) })
	}
}

// addOwn adds a page that only the catalogue has.
func (c *catalogue) addOwn(address, file string, view func(views.Frame) templ.Component) {
	c.add(address, file, func() (templ.Component, error) {
		frame, err := c.Frame(address)
		return view(frame), err
	})
}

// addList adds as many pages as a list needs, and one for an empty list.
func (c *catalogue) addList(address, stem string, length int, view func(views.Frame, question.Page) templ.Component) {
	for offset := 0; offset < max(length, 1); offset += rowsOnPage {
		at, file := address, stem
		if offset > 0 {
			// A link sorts the keys of its query, and "offset" sorts after the other keys of these lists.
			joint := "?"
			if strings.Contains(address, "?") {
				joint = "&"
			}
			at, file = address+joint+"offset="+strconv.Itoa(offset), stem+"-"+strconv.Itoa(offset/rowsOnPage+1)
		}
		c.addOwn(at, file+".html", func(f views.Frame) templ.Component {
			return view(f, question.Page{Offset: offset, Limit: rowsOnPage})
		})
	}
}

// plan lists every page of the catalogue. A page of the dashboard that is not added here is not published.
func (c *catalogue) plan(ctx context.Context) {
	c.addOwn(link.OverviewPage, frontFile, views.Front)
	c.addServed(ctx, link.ComparePage, "compare.html", "")
	c.planTopic(c.Catalogue.Topics.All)
	for basis, list := range c.Catalogue.Topics.By {
		if len(list) > 0 {
			c.addOwn(link.Topics(string(basis)), "topic/"+string(basis)+".html",
				func(f views.Frame) templ.Component { return views.Topics(f, basis) })
		}
		for _, topic := range list {
			c.planTopic(topic)
		}
	}
	for _, it := range c.Snapshot.Items {
		c.planItem(ctx, it)
	}
	if c.Catalogue.Findings {
		c.planFindings(ctx)
	}
}

func (c *catalogue) planTopic(t *topics.Topic) {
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
		c.addList(views.TopicAddress(t, kind), strings.TrimSuffix(stem+"-"+string(kind), "-"), len(items),
			func(f views.Frame, wanted question.Page) templ.Component {
				part, paging := question.Cut(items, wanted)
				return views.Topic(f, t, part, paging)
			})
	}
}

func (c *catalogue) planItem(ctx context.Context, it *model.Item) {
	stem := itemStem(it)
	document := it.Body
	if it.Handler != nil || it.Server != nil || it.Manifest != nil || it.Kind == model.Workflow {
		document = "" // The pages of these items show no Markdown.
	}
	c.addServed(ctx, link.Item(it.ID), itemFile(it), document)
	for view, direction := range map[string]flow.Direction{"flow": flow.Both, "sequence": flow.Out} {
		if flow, err := flow.Around(c.Snapshot, it.ID, flow.Options{Direction: direction}); err == nil && len(flow.Edges) > 0 {
			c.addServed(ctx, views.CatalogueFlow(it.ID, view == "sequence"), stem+"-"+view+".html", "")
		}
	}
	if address := link.Anatomy(it.ID); len(it.Files) > 0 {
		c.add(address, stem+"-files.html", func() (templ.Component, error) { return c.SupportingFiles(ctx, address, it.ID) })
	}
	for _, file := range it.Files {
		if name, isMarkdown := strings.CutSuffix(path.Base(file.Path), ".md"); isMarkdown && file.Text != "" {
			c.addServed(ctx, link.File(it.ID, file.Path), stem+"-"+fileName(name, file.Path)+".html", file.Text)
		}
	}
}

func (c *catalogue) planFindings(ctx context.Context) {
	s := c.Snapshot
	findings := health.Findings(s, health.FindingsQuery{}).Total
	c.addList(link.HealthPage, "findings", findings, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueFindings(f, health.Findings(s, health.FindingsQuery{Page: w}))
	})
	conflicts := func(w question.Page) rivals.ClusterList {
		return rivals.List(s, rivals.Query{Level: model.Conflict, Page: w})
	}
	c.addList(link.OverlapsPage, "conflicts", conflicts(question.Page{}).Total, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueConflicts(f, conflicts(w))
	})
	for _, finding := range s.Findings {
		c.addServed(ctx, link.Rule(finding.Rule), "rule/"+finding.Rule+".html", "")
	}
}
