package triggers

import "github.com/skillatlas/skillatlas/index"

// routeOf says who answers a request from a listing.
func routeOf(s *index.Snapshot, listing *Listing, request string) Route {
	return EstimateRoute(s, listing, request)
}
