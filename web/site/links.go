package site

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// translate turns an address of the dashboard into the one that a page must hold, or into "" if it leads nowhere.
func (c *catalogue) translate(from *page, address string) string {
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case parsed.IsAbs():
		return address
	case parsed.Path == "" && from.hasHeading(parsed.Fragment):
		return address
	case address == link.CatalogueRoot:
		return cmp.Or(pathToRoot(from.file), "./")
	}
	to, isFile := c.target(parsed)
	switch {
	case !isFile:
		return to
	case to == from.file && (isLine(parsed.Fragment) || parsed.Query().Has("breadth")): // The link would only load this page again.
		return ""
	case path.Dir(to) == path.Dir(from.file):
		return path.Base(to)
	}
	return pathToRoot(from.file) + to
}

func pathToRoot(file string) string { return strings.Repeat("../", strings.Count(file, "/")) }

// target says where an address of the dashboard leads in the catalogue. The result is the path of a file
// from the catalogue's root, an address on a git host, or "" if there is neither.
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
		substitute, hosted := c.substitute(address)
		p = c.planned[substitute]
		if p == nil || hosted != "" {
			return hosted, false
		}
	}
	if p.hasHeading(address.Fragment) {
		return p.file + "#" + address.EscapedFragment(), true
	}
	return p.file, true
}

// substitute finds a replacement for a page that is not published: a similar page that is, or the file on its git host.
func (c *catalogue) substitute(address *url.URL) (page, hosted string) {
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
		page = link.File(it.ID, file)
		if file == it.Path {
			page = link.Item(it.ID)
		}
		return page, detail.HostedURL(c.Snapshot, it.Repo, file, max(line, 1))
	}
	if address.Path == link.BrowsePage {
		return c.listFor(query), ""
	}
	return "", ""
}

// listFor returns the address of the topic that lists the same items as some filters of the Browse page, or "" if there is none.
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

// isLine reports whether a fragment names a line of a source page, as "L12" does.
func isLine(fragment string) bool { return strings.HasPrefix(fragment, "L") }
