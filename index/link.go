package index

import "github.com/skillatlas/skillatlas/index/model"

// Link is an edge with the item at its other end, if there is one.
type Link struct {
	model.Edge
	Other *model.Ref `json:"other,omitempty"`
}
