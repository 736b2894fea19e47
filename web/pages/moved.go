package pages

import (
	"strings"

	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

// newPlaces lists where a missing item may have gone. An id is a label and a hash of the path, so a move keeps the label.
// The reader chooses, since the item may have been deleted and a namesake be another thing.
func (v *visit) newPlaces(route string) (places []views.NewPlace) {
	label := labelOf(v.ID)
	if label == "" || !strings.HasPrefix(route, link.ItemPage) || v.Snapshot.Item(v.ID) != nil {
		return nil
	}
	// The path of a supporting file has moved too.
	if route == link.FilePage {
		route = link.ItemPage
	}
	for _, item := range v.Snapshot.Items {
		if labelOf(item.ID) == label {
			places = append(places, views.NewPlace{Ref: item.Ref(), Address: link.Fill(route, item.ID)})
		}
	}
	return places
}

func labelOf(id string) string { return id[:max(0, strings.LastIndex(id, "-"))] }
