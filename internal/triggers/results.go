// Package triggers tells who answers a request: for any request as an estimate, and for the requests of trigger tests also from the
// routes that a model gave.
package triggers

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/triggers"
)

// Basis says how it is known who answers a request.
type Basis string

// Only a Routed result is known, and only it may fail a run unasked.
const (
	Routed   Basis = "routed"   // a model chose from this very listing
	Stale    Basis = "stale"    // a model chose from a listing that has changed since
	Estimate Basis = "estimate" // no model has chosen, so this is our guess
)

// Route says who answers a request.
type Route struct {
	// Got is the item that answers, and Second the next choice. Each is nil for nobody.
	Got, Second *model.Item
	Basis       Basis
}

// Result is the outcome of one test.
type Result struct {
	triggers.Test
	// Expected and Rejected are the items that the test names.
	Expected, Rejected []*model.Item
	// Listing is what the request meets. It holds the context.
	Listing *Listing
	Route
	Passed bool
}

// Results runs the tests of a snapshot, once, and returns the results in the order of Snapshot.Tests. Callers must not modify them.
func Results(s *index.Snapshot) []Result {
	// The embeddings of a live snapshot arrive later, and change the estimates.
	type key struct{ *embedding.Embeddings }
	return index.Derived(s, key{s.Finder().Meaning}, func() []Result {
		results := make([]Result, len(s.Tests))
		parallel.Each(len(results), func(i int) {
			test := s.Tests[i]
			r := Result{Test: test, Expected: itemsByID(s, test.ExpectIDs), Rejected: itemsByID(s, test.RejectIDs)}
			r.Listing = ListingOf(s, s.Context(test.Context))
			r.Route = routeOf(s, r.Listing, test.Request)
			r.Passed = r.Accepts(r.Got)
			results[i] = r
		})
		return results
	})
}

// Accepts reports whether the test passes if an item answers, or if nobody does and the item is nil.
func (r Result) Accepts(item *model.Item) bool {
	if item == nil {
		return len(r.ExpectIDs) == 0
	}
	return !r.Nobody && !slices.Contains(r.RejectIDs, item.ID) && (len(r.ExpectIDs) == 0 || slices.Contains(r.ExpectIDs, item.ID))
}

func itemsByID(s *index.Snapshot, ids []string) (items []*model.Item) {
	for _, id := range ids {
		if item := s.Item(id); item != nil {
			items = append(items, item)
		}
	}
	return items
}
