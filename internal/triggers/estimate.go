package triggers

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/text"
)

// EstimateRoute guesses who answers a request, as "Who responds?" does.
func EstimateRoute(s *index.Snapshot, listing *Listing, request string) Route {
	type key struct{ *Listing }
	items := describedItems(listing)
	responder := index.Derived(s, key{listing}, func() *overlap.Responder { return s.Analysis().NewResponder(items) })
	params := s.Parameters().Requests
	byWords := responder.Respond(request, text.NewLexicon(s.Abbreviations()), params)
	matches := rankItemsForRequest(params, request, items, byWords, s.Finder().Meaning)
	route := Route{Basis: Estimate}
	if len(matches) > 0 {
		route.Got = matches[0].item
	}
	if len(matches) > 1 && matches[1].score >= matches[0].score*farBehind {
		route.Second = matches[1].item
	}
	return route
}
