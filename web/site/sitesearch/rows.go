package sitesearch

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const (
	rowsPerPart = 16
	// descriptionChars is enough text to fill the two lines that a row shows.
	descriptionChars = 300
)

// row is what the list of results shows of one item.
type row struct {
	Kind        model.Kind `json:"kind"`
	Name        string     `json:"name"`
	Description string     `json:"text"`
	Place       string     `json:"place"`
	Page        string     `json:"page"`
}

func rowsOf(items []*model.Item, page func(*model.Item) string) []row {
	severalRepos := slices.ContainsFunc(items, func(it *model.Item) bool { return it.Repo != items[0].Repo })
	rows := make([]row, len(items))
	for at, it := range items {
		rows[at] = row{Kind: it.Kind, Name: it.Name, Description: model.Shorten(it.Description, descriptionChars), Place: it.Path, Page: page(it)}
		if severalRepos {
			rows[at].Place = it.Repo + "/" + it.Path
		}
	}
	return rows
}

// inOrder puts items that are set aside last. It keeps similar names together, so that one query loads few files of rows.
// Of two copies, the one that loads more surely comes first, and so is the one shown.
func inOrder(items []*model.Item) []*model.Item {
	statuses := model.Statuses()
	return slices.SortedFunc(slices.Values(items), func(a, b *model.Item) int {
		return cmp.Or(
			cmp.Compare(min(len(a.Aside), 1), min(len(b.Aside), 1)), cmp.Compare(vocab.BareName(a.Name), vocab.BareName(b.Name)),
			cmp.Compare(slices.Index(statuses, a.Status), slices.Index(statuses, b.Status)), cmp.Compare(a.ID, b.ID),
		)
	})
}
