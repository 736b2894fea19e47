package sitesearch

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const (
	rowsPerPart = 16
	// descriptionChars is how many characters of a description are stored, which is enough to fill the two lines of a search result.
	descriptionChars = 300
)

// searchResultRow is what the list of results shows of one item.
type searchResultRow struct {
	Kind        model.Kind `json:"kind"`
	Name        string     `json:"name"`
	Description string     `json:"text"`
	Place       string     `json:"place"`
	Page        string     `json:"page"`
}

func buildResultRows(items []*model.Item, page func(*model.Item) string) []searchResultRow {
	severalRepos := slices.ContainsFunc(items, func(it *model.Item) bool { return it.Repo != items[0].Repo })
	rows := make([]searchResultRow, len(items))
	for at, it := range items {
		rows[at] = searchResultRow{Kind: it.Kind, Name: it.Name, Description: model.Shorten(it.Description, descriptionChars),
			Place: it.Path, Page: page(it)}
		if severalRepos {
			rows[at].Place = it.Repo + "/" + it.Path
		}
	}
	return rows
}

// sortItemsForIndex sorts the items for the search index, with test fixtures and templates last. Similar names stay together, so that one
// query loads few result files. Of two copies, the copy that is more certain to load comes first, and is the copy that search shows.
func sortItemsForIndex(items []*model.Item) []*model.Item {
	statuses := model.Statuses()
	return slices.SortedFunc(slices.Values(items), func(a, b *model.Item) int {
		return cmp.Or(
			cmp.Compare(min(len(a.Aside), 1), min(len(b.Aside), 1)), cmp.Compare(vocab.BareName(a.Name), vocab.BareName(b.Name)),
			cmp.Compare(slices.Index(statuses, a.Status), slices.Index(statuses, b.Status)), cmp.Compare(a.ID, b.ID),
		)
	})
}
