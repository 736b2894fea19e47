package site

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// target says where an address of the dashboard leads in the catalogue: to a
// file from its root, to another site, or with "" nowhere.
func (c *catalogue) target(address *url.URL) (to string, isFile bool) {
	file := strings.TrimPrefix(address.Path, "/")
	if id, isZip := link.Match(link.ZipPage, address.EscapedPath()); isZip && c.Snapshot.Item(id) != nil {
		file = zipFile(c.Snapshot.Item(id))
	}
	if _, found := c.others[file]; found {
		return file, true
	}
	p := c.planned[link.With(address.EscapedPath(), address.Query())]
	if p == nil {
		standIn, hosted := c.standIn(address)
		if p = c.planned[standIn]; p == nil || hosted != "" {
			return hosted, false
		}
	}
	if address.Fragment != "" && !isLine(address.Fragment) && p.ids()[address.Fragment] {
		return p.file + "#" + address.EscapedFragment(), true
	}
	return p.file, true
}

// standIn gives the nearest thing to a page that is not published: a page that is, or a file on its git host.
func (c *catalogue) standIn(address *url.URL) (page, hosted string) {
	query := address.Query()
	item := func(routes ...string) *model.Item {
		for _, route := range routes {
			if id, matches := link.Match(route, address.EscapedPath()); matches {
				return c.Snapshot.Item(id)
			}
		}
		return nil
	}
	if it := item(link.FlowPage, link.ImpactPage); it != nil && !query.Has("mentions") && query.Get("view") != "sequence" {
		return views.CatalogueFlow(it.ID, false), ""
	}
	if it := item(link.SourcePage, link.FilePage); it != nil {
		file := cmp.Or(query.Get("path"), it.Path)
		line, _ := strconv.Atoi(strings.TrimPrefix(address.Fragment, "L"))
		if page = link.File(it.ID, file); file == it.Path {
			page = link.Item(it.ID)
		}
		return page, detail.HostedURL(c.Snapshot, it.Repo, file, max(line, 1))
	}
	if address.Path == link.BrowsePage {
		return c.listFor(query), ""
	}
	return "", ""
}

// listFor is the topic that holds what some filters pick, or "".
func (c *catalogue) listFor(filters url.Values) string {
	topic := c.lists[cmp.Or(filters.Get("context"), filters.Get("repo"))]
	for key := range filters {
		if key != "repo" && key != "context" && key != "kind" {
			return ""
		}
	}
	if topic == nil {
		return ""
	}
	if address := views.TopicAddress(topic, model.Kind(filters.Get("kind"))); c.planned[address] != nil {
		return address
	}
	return views.TopicAddress(topic, "")
}

// isLine spares a search for an anchor that only a source page has.
func isLine(fragment string) bool { return strings.HasPrefix(fragment, "L") }
