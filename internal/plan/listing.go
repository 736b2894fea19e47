package plan

import "github.com/skillatlas/skillatlas/index/question"

// Listing is a plan whose Actions are one page of them. Its counts are of the whole.
type Listing struct {
	Plan
	question.Paging
}

// Cut gives the part of a plan that a page asks for.
func (p Plan) Cut(page question.Page) Listing {
	listing := Listing{Plan: p}
	listing.Actions, listing.Paging = question.Cut(p.Actions, page)
	return listing
}
