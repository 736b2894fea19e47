package index

import (
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/model"
)

// WordIndex is the word search's index as plain data. Its terms and weights may change with any release.
type WordIndex = search.Portable

// IndexWords indexes the names, descriptions and bodies of items, for a search that runs elsewhere.
func IndexWords(items []*model.Item) WordIndex { return search.NewPortable(items) }
