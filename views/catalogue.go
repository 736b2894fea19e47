package views

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/topics"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/views/markdown"
)

// Catalogue holds the site-wide data that every page of the static site (the catalogue) needs.
type Catalogue struct {
	Topics topics.Set
	// Findings is true if the static site also publishes lint findings and conflicts.
	Findings bool
}

// cataloguePolicy is the Content Security Policy. It goes in a meta element, since we cannot set headers on a static host.
const cataloguePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'"

// These constants limit the static site's front page: the topics in one section, the item names on a topic's card, and the items in the
// page's list.
const (
	topicsOnFront = 12
	namesOnCard   = 4
	itemsOnFront  = 30
)

// descriptionInList is how many characters of a description a list shows, which is nearly two lines on a desktop.
const descriptionInList = 220

var basisTitles = map[topics.Basis]string{
	topics.Category: "Categories", topics.Folder: "Folders", topics.Plugin: "Plugins", topics.Repository: "Repositories",
}

func (c *Catalogue) sections() []tab {
	all := []tab{{label: "Browse", address: TopicAddress(c.Topics.All, "")}}
	if len(c.Topics.By[topics.Plugin]) > 0 {
		all = append(all, tab{label: "Plugins", address: link.Topics(string(topics.Plugin))})
	}
	all = append(all, tab{label: "Compare", address: link.ComparePage})
	if c.Findings {
		all = append(all, tab{label: "Conflicts", address: link.OverlapsPage}, tab{label: "Findings", address: link.HealthPage})
	}
	return all
}

func catalogueName(f Frame) string {
	if len(f.Repos) == 1 {
		return f.Repos[0].Name
	}
	return "Catalogue"
}

// TopicAddress returns the URL of the page that lists a topic's items of one kind, or of all kinds if kind is "".
func TopicAddress(t *topics.Topic, kind model.Kind) string {
	return link.Topic(string(t.Basis), t.Key, kind)
}

// TopicKinds lists the kinds of item that get a separate list page within a topic. A topic with few items is not split by kind.
func TopicKinds(t *topics.Topic) (kinds []model.Kind) {
	for _, kind := range model.Kinds() {
		if slices.ContainsFunc(t.Items, func(it *model.Item) bool { return it.Kind == kind }) {
			kinds = append(kinds, kind)
		}
	}
	if t.Basis != topics.Everything && (len(kinds) == 1 || len(t.Items) <= itemsOnFront) {
		return nil
	}
	return kinds
}

// topicTitle capitalises a topic's name, unless it names a plugin or a repository, which people must type exactly.
func topicTitle(t *topics.Topic) string {
	if t.Basis == topics.Plugin || t.Basis == topics.Repository {
		return t.Name
	}
	return display.Capital(t.Name)
}

// topicSample returns the text for a topic's card: the plugin's description if the topic is a plugin, and otherwise the names of a few of
// the topic's items.
func topicSample(t *topics.Topic) string {
	if t.Plugin != nil && t.Plugin.Description != "" {
		return t.Plugin.Ref().Description
	}
	var all, names []string
	seen := map[string]bool{}
	for _, it := range t.Items {
		if name := vocab.BareName(it.Name); it.Kind.Callable() && !topics.Minor(it) && !seen[name] {
			all, seen[name] = append(all, name), true
		}
	}
	for i := range min(namesOnCard, len(all)) {
		names = append(names, all[i*len(all)/min(namesOnCard, len(all))])
	}
	return joined(names)
}

// cardAddress is where a topic's card leads: to the topic's list, or for a plugin to the page that says how to install it.
func cardAddress(t *topics.Topic) string {
	if t.Plugin != nil {
		return link.Item(t.Plugin.ID)
	}
	return TopicAddress(t, "")
}

// tellsStatus reports whether a page shows an item's status. The catalogue does not say "not installed",
// since that is true of everything for its readers.
func (f Frame) tellsStatus(it *model.Item) bool {
	return f.Catalogue == nil || failsToLoad(it.Status) || it.ForOthers() || it.Status == model.Conditional && it.Plugin == ""
}

// CatalogueFlow draws the calls to and from an item for the static site, as a graph or as a sequence diagram.
func CatalogueFlow(id string, sequence bool) string {
	if sequence {
		return link.To(link.Fill(link.FlowPage, id), "view", "sequence")
	}
	return link.Flow(id, flow.Options{Direction: flow.Both})
}

// diagramLinks gives the addresses that a diagram on this page links to.
func (f Frame) diagramLinks(ctx context.Context) diagram.Links {
	if f.Catalogue == nil {
		return diagramLinks
	}
	return diagram.Links{
		Item:     func(id string) string { return link.Href(ctx, link.Item(id)) },
		Evidence: func(edge model.Edge) string { return link.Href(ctx, link.Evidence(edge)) },
		Flow:     func(id string, options flow.Options) string { return link.Href(ctx, link.Flow(id, options)) },
	}
}

// HeadingIDs returns the ids of the headings that the page of a Markdown document has.
func HeadingIDs(document string) map[string]bool {
	_, body := cutFrontmatter(document)
	return markdown.HeadingIDs(body)
}

// tabsIn returns the tabs of an item's page. In the static site, a tab whose page is not published is dropped during rendering.
func (s Subject) tabsIn(f Frame) []tab {
	if f.Catalogue == nil {
		return s.tabs()
	}
	return []tab{
		{label: "Overview", address: link.Item(s.Item.ID)},
		{label: "Files", address: link.Anatomy(s.Item.ID), note: display.Number(len(s.Item.Files))},
		{label: "Flow", address: CatalogueFlow(s.Item.ID, false)},
	}
}
