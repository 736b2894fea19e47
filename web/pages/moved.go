package pages

import (
	"strings"

	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// findMovedItemCandidates lists the items that a missing item may have become. An id is a label followed by a hash of the path,
// so an item that has moved keeps its label. The page offers links and does not redirect, because the item may have been
// deleted, and another item with the same name may be unrelated.
func (v *pageRequest) findMovedItemCandidates(route string) (places []views.NewPlace) {
	label := idWithoutHash(v.ID)
	if label == "" || !strings.HasPrefix(route, link.ItemPage) || v.Snapshot.Item(v.ID) != nil {
		return nil
	}
	// The old path of a supporting file is no longer valid, so the link leads to the item's own page.
	if route == link.FilePage {
		route = link.ItemPage
	}
	for _, item := range v.Snapshot.Items {
		if idWithoutHash(item.ID) == label {
			places = append(places, views.NewPlace{Ref: item.Ref(), Address: link.Fill(route, item.ID)})
		}
	}
	return places
}

func idWithoutHash(id string) string { return id[:max(0, strings.LastIndex(id, "-"))] }
