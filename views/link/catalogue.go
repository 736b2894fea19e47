package link

import "github.com/skillatlas/skillatlas/index/model"

// The routes that only the catalogue has.
const (
	TopicsPage = "/topics/:id"
	TopicPage  = "/topic/:id"
)

// These are the addresses of the catalogue's own folder, and of its files that are not pages.
const (
	CatalogueRoot   = "/."
	CatalogueIcon   = "/assets/favicon.svg"
	CatalogueStyles = "/assets/site.css"
	CatalogueScript = "/assets/site.js"
	CatalogueSearch = "/search/search.js"
)

// Topics is the list of the topics that have one basis.
func Topics(basis string) string { return Fill(TopicsPage, basis) }

// Topic is the list of a topic's items of one kind, or with "" of all.
func Topic(basis, key string, kind model.Kind) string {
	return To(Fill(TopicPage, basis), "key", key, "kind", string(kind))
}
