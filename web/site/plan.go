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

// leastItemsInSequence is how many items a flow needs before a sequence diagram tells more than its graph.
const leastItemsInSequence = 3

// plannedPage is one HTML file of the catalogue.
type plannedPage struct {
	file string
	view func() (templ.Component, error)
	// headings returns the ids of the headings of the Markdown document that the page shows. It is nil for other pages.
	headings func() map[string]bool
}

func (p *plannedPage) hasHeading(id string) bool {
	return p.headings != nil && id != "" && !isLineFragment(id) && p.headings()[id]
}

func (c *catalogueBuilder) addPage(address, file string, view func() (templ.Component, error)) {
	c.planned[address] = &plannedPage{file: file, view: view}
}

// addDashboardPage adds a page that the dashboard also serves. document is the Markdown that the page shows, if any. The document's
// headings are parsed only if some link points to a heading.
func (c *catalogueBuilder) addDashboardPage(ctx context.Context, address, file, document string) {
	c.addPage(address, file, func() (templ.Component, error) {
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

// addCatalogueOnlyPage adds a page that only the catalogue has.
func (c *catalogueBuilder) addCatalogueOnlyPage(address, file string, view func(views.Frame) templ.Component) {
	c.addPage(address, file, func() (templ.Component, error) {
		frame, err := c.Frame(address)
		return view(frame), err
	})
}

// addPaginatedList adds one page for each rowsOnPage rows of a list. An empty list still gets one page.
func (c *catalogueBuilder) addPaginatedList(address, stem string, length int, view func(views.Frame, question.Page) templ.Component) {
	for offset := 0; offset < max(length, 1); offset += rowsOnPage {
		at, file := address, stem
		if offset > 0 {
			// The offset is appended last, which matches the URLs from package link: those sort their query keys, and "offset" sorts after
			// the other keys used here.
			joint := "?"
			if strings.Contains(address, "?") {
				joint = "&"
			}
			at, file = address+joint+"offset="+strconv.Itoa(offset), stem+"-"+strconv.Itoa(offset/rowsOnPage+1)
		}
		c.addCatalogueOnlyPage(at, file+".html", func(f views.Frame) templ.Component {
			return view(f, question.Page{Offset: offset, Limit: rowsOnPage})
		})
	}
}

// addAllPages lists every page of the catalogue besides the maps. A page of the dashboard that is not added here is not published.
func (c *catalogueBuilder) addAllPages(ctx context.Context) {
	c.addDashboardPage(ctx, link.ComparePage, "compare.html", "")
	c.addTopicPages(c.Catalogue.Topics.All)
	for basis, list := range c.Catalogue.Topics.By {
		if len(list) > 0 {
			c.addCatalogueOnlyPage(link.Topics(string(basis)), "topic/"+string(basis)+".html",
				func(f views.Frame) templ.Component { return views.Topics(f, basis) })
		}
		for _, topic := range list {
			c.addTopicPages(topic)
		}
	}
	for _, it := range c.Snapshot.Items {
		c.addItemPages(ctx, it)
	}
	c.addFlowPages(ctx)
	if c.Catalogue.Findings {
		c.addFindingsPages(ctx)
	}
}

func (c *catalogueBuilder) addTopicPages(t *topics.Topic) {
	stem := "topic/" + string(t.Basis)
	if t.Basis != topics.Everything {
		stem += "-" + safeFileName(t.Name, t.Key)
	}
	if t.Basis == topics.Repository {
		c.lists[t.Key] = t
	} else if t.Plugin != nil {
		c.lists[t.Plugin.Placements[0].Context] = t
	}
	for _, kind := range append([]model.Kind{""}, views.TopicKinds(t)...) {
		items := t.OfKind(kind)
		c.addPaginatedList(views.TopicAddress(t, kind), strings.TrimSuffix(stem+"-"+string(kind), "-"), len(items),
			func(f views.Frame, wanted question.Page) templ.Component {
				part, paging := question.Cut(items, wanted)
				return views.Topic(f, t, part, paging)
			})
	}
}

func (c *catalogueBuilder) addItemPages(ctx context.Context, it *model.Item) {
	stem := itemPathPrefix(it)
	document := it.Body
	if it.Handler != nil || it.Server != nil || it.Manifest != nil || it.Kind == model.Workflow {
		document = "" // The pages of these items show no Markdown.
	}
	c.addDashboardPage(ctx, link.Item(it.ID), itemPagePath(it), document)
	if address := link.Anatomy(it.ID); len(it.Files) > 0 {
		c.addPage(address, stem+"-files.html", func() (templ.Component, error) { return c.SupportingFiles(ctx, address, it.ID) })
	}
	for _, file := range it.Files {
		if name, isMarkdown := strings.CutSuffix(path.Base(file.Path), ".md"); isMarkdown && file.Text != "" {
			c.addDashboardPage(ctx, link.File(it.ID, file.Path), stem+"-"+safeFileName(name, file.Path)+".html", file.Text)
		}
	}
}

// addFlowPages draws each orchestration as a graph, and all but the smallest as a sequence too.
func (c *catalogueBuilder) addFlowPages(ctx context.Context) {
	for _, entry := range flow.GraphOf(c.Snapshot).Entries() {
		if stem := itemPathPrefix(c.Snapshot.Item(entry.Item)); entry.Orchestrates {
			c.addDashboardPage(ctx, views.CatalogueFlow(entry.Item, false), stem+"-flow.html", "")
			if entry.Size >= leastItemsInSequence {
				c.addDashboardPage(ctx, views.CatalogueFlow(entry.Item, true), stem+"-sequence.html", "")
			}
		}
	}
}

func (c *catalogueBuilder) addFindingsPages(ctx context.Context) {
	s := c.Snapshot
	findings := health.Findings(s, health.FindingsQuery{}).Total
	c.addPaginatedList(link.HealthPage, "findings", findings, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueFindings(f, health.Findings(s, health.FindingsQuery{Page: w}))
	})
	conflicts := func(w question.Page) rivals.ClusterList {
		return rivals.List(s, rivals.Query{Level: model.Conflict, Page: w})
	}
	c.addPaginatedList(link.OverlapsPage, "conflicts", conflicts(question.Page{}).Total, func(f views.Frame, w question.Page) templ.Component {
		return views.CatalogueConflicts(f, conflicts(w))
	})
	for _, finding := range s.Findings {
		c.addDashboardPage(ctx, link.Rule(finding.Rule), "rule/"+finding.Rule+".html", "")
	}
}
