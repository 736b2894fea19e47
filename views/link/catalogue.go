package link

import "github.com/skillatlas/skillatlas/index/model"

// The routes that only the catalogue has.
const (
	TopicsPage = "/topics/:id"
	TopicPage  = "/topic/:id"
	// CatalogueMapPage is the path of the frame around a map. Links to a map use the address that Atlas gives.
	CatalogueMapPage = "/map"
)

// These are the addresses of the catalogue's own folder, and of its files that are not pages.
const (
	CatalogueRoot   = "/."
	CatalogueIcon   = "/assets/favicon.svg"
	CatalogueStyles = "/assets/site.css"
	CatalogueScript = "/assets/site.js"
	CatalogueSearch = "/search/search.js"
)

// Topics returns the URL of the page that lists all topics of one grouping, such as all categories or all plugins.
func Topics(basis string) string { return Fill(TopicsPage, basis) }

// Topic returns the URL of the page that lists a topic's items of one kind, or of all kinds if kind is "".
func Topic(basis, key string, kind model.Kind) string {
	return To(Fill(TopicPage, basis), "key", key, "kind", string(kind))
}
