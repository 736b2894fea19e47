package index

import "github.com/skillatlas/skillatlas/index/model"

// Link is a reference between two items (an edge of the call graph), together with the item at the far end, if that item exists.
type Link struct {
	model.Edge
	Other *model.Ref `json:"other,omitempty"`
}
