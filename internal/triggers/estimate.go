package triggers

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// EstimateRoute guesses who answers a request, as "Who responds?" does.
func EstimateRoute(s *index.Snapshot, listing *Listing, request string) Route {
	items := make([]*model.Item, 0, len(listing.Entries))
	for _, entry := range listing.Entries {
		if entry.Description != "" {
			items = append(items, entry.Item)
		}
	}
	params := s.Parameters().Requests
	byWords := s.Analysis().Respond(request, text.NewLexicon(s.Abbreviations()), items, params)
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
