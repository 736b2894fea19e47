package plan

import "github.com/skillatlas/skillatlas/index/question"

// Listing is a plan whose Actions are one page of them. Its counts are of the whole.
type Listing struct {
	Plan
	question.Paging
}

// Cut gives the part of a plan that a window asks for.
func (p Plan) Cut(window question.Page) Listing {
	listing := Listing{Plan: p}
	listing.Actions, listing.Paging = question.Cut(p.Actions, window)
	return listing
}
