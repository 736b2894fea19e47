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

// translateDashboardURL converts a dashboard URL into the href to use on the given page of the static site. It returns "" if the target is
// not published.
func (c *catalogueBuilder) translateDashboardURL(from *plannedPage, address string) string {
	if p := c.planned[address]; p != nil {
		return relativeHref(from.file, p.file)
	}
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
	to, isFile := c.resolveLinkTarget(parsed)
	switch {
	case !isFile:
		return to
	case to == from.file && (isLineFragment(parsed.Fragment) || parsed.Query().Has("breadth")): // The link would only load this page again.
		return ""
	}
	return relativeHref(from.file, to)
}

// relativeHref returns the link from one file to another. Both are given by their paths from the catalogue's root.
func relativeHref(from, to string) string {
	fromFolder, _ := path.Split(from)
	if folder, name := path.Split(to); folder == fromFolder {
		return name
	}
	return pathToRoot(from) + to
}

func pathToRoot(file string) string { return strings.Repeat("../", strings.Count(file, "/")) }

// resolveLinkTarget says where an address of the dashboard leads in the catalogue. The result is the path of a file
// from the catalogue's root, an address on a git host, or "" if there is neither.
func (c *catalogueBuilder) resolveLinkTarget(address *url.URL) (to string, isFile bool) {
	file := strings.TrimPrefix(address.Path, "/")
	if id, isZip := link.Match(link.ZipPage, address.EscapedPath()); isZip && c.Snapshot.Item(id) != nil {
		file = itemZipPath(c.Snapshot.Item(id))
	}
	if _, found := c.others[file]; found {
		return file, true
	}
	p := c.planned[link.With(address.EscapedPath(), address.Query())]
	if p == nil {
		substitute, hosted := c.fallbackForUnpublishedPage(address)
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

// fallbackForUnpublishedPage finds a replacement link target for a page that the static site does not publish: either a similar published
// page, or the file on its git host.
func (c *catalogueBuilder) fallbackForUnpublishedPage(address *url.URL) (page, hosted string) {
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
		return c.topicURLForFilters(query), ""
	}
	return "", ""
}

// topicURLForFilters returns the URL of the static site's topic page that lists the same items as the given Browse filters, or "" if there
// is no such page.
func (c *catalogueBuilder) topicURLForFilters(filters url.Values) string {
	topic := c.lists[cmp.Or(filters.Get("context"), filters.Get("contents"), filters.Get("repo"))]
	for key := range filters {
		if key != "repo" && key != "context" && key != "contents" && key != "kind" {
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

// isLineFragment reports whether a fragment names a line of a source page, as "L12" does.
func isLineFragment(fragment string) bool { return strings.HasPrefix(fragment, "L") }
