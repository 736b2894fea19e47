package plan

import "github.com/skillatlas/skillatlas/index/model"

// Listing is a plan whose Actions are one page of them. Its counts are of the whole.
type Listing struct {
	Plan
	model.Paging
}

// Cut gives the part of a plan that a window asks for.
func (p Plan) Cut(window model.Window) Listing {
	listing := Listing{Plan: p}
	listing.Actions, listing.Paging = model.Cut(p.Actions, window)
	return listing
}
