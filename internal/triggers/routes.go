package triggers

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// routeOf says who answers a request from a listing: by a model's route if one is stored, and otherwise by the estimate.
func routeOf(s *index.Snapshot, listing *Listing, request string) Route {
	stored := storedRoutesOf(s, listing.Context.Repo)
	if len(stored.byKey) == 0 {
		return EstimateRoute(s, listing, request)
	}
	judged, inquiry := listing, listing.inquire(request)
	entry, current := stored.byKey[inquiry.Key()]
	if !current && len(stored.byRequest[inquiry.Text()]) > 0 {
		judged = teamListingOf(s, listing)
		entry, current = stored.byKey[judged.inquire(request).Key()]
	}
	basis := Routed
	if !current {
		entry, basis = stored.stale(judged, inquiry), Stale
	}
	chosen := func(name string) *model.Item {
		item := judged.chosen(name)
		if item == nil || judged == listing {
			return item
		}
		// A personal item may have taken the name, and the test's names then stand for that item too.
		name = judged.NameOf(item)
		for _, own := range listing.Entries {
			if own.Name == name && own.Kind.Namespace() == item.Kind.Namespace() {
				return own.Item
			}
		}
		return s.Item(item.ID)
	}
	if got := chosen(entry.Pick); got != nil || entry.Verdict == verdicts.RuledNobody {
		return Route{Got: got, Second: chosen(entry.Second), Basis: basis}
	}
	return EstimateRoute(s, listing, request) // No route is stored, or the item that it picked is gone.
}

// teamListingOf returns the listing that a judge is shown in place of the user's own. If that cannot be read, it returns the user's.
func teamListingOf(s *index.Snapshot, own *Listing) *Listing {
	if team, err := s.TeamView(own.Context.Repo); err == nil && team != s && team.Context(own.Context.ID) != nil {
		return ListingOf(team, team.Context(own.Context.ID))
	}
	return own
}

// Unrouted is a request that has no route for its listing, or only a stale one.
type Unrouted struct {
	verdicts.RouteInquiry
	Meets *Listing
	// Replaces is the key of the stale route that a new one makes needless, or "".
	Replaces string
}

// AwaitingRoute lists the requests that a judge has yet to route, each once for a listing. It holds only what the team may see.
func AwaitingRoute(s *index.Snapshot) ([]Unrouted, error) {
	var awaiting []Unrouted
	asked, inUse, seen := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, first := range s.Tests {
		if seen[first.Repo] || s.Repo(first.Repo).Personal {
			continue
		}
		seen[first.Repo] = true
		team, err := s.TeamView(first.Repo)
		if err != nil {
			return nil, err
		}
		for _, test := range team.Tests {
			if test.Repo != first.Repo {
				continue
			}
			listing := ListingOf(team, team.Context(test.Context))
			stored, inquiry := storedRoutesOf(s, listing.Context.Repo), listing.inquire(test.Request)
			key := inquiry.Key()
			inUse[key] = true
			if _, routed := stored.byKey[key]; routed || asked[key] {
				continue
			}
			next := Unrouted{RouteInquiry: inquiry, Meets: listing}
			// In a file that several repositories share, a route may belong to one that is not among the sources.
			if old := stored.stale(listing, inquiry); listing.chosen(old.Pick) != nil || slices.Contains(s.Repo(test.Repo).Verdicts, old) {
				next.Replaces = old.Route
			}
			asked[key], awaiting = true, append(awaiting, next)
		}
	}
	for i := range awaiting {
		if inUse[awaiting[i].Replaces] {
			awaiting[i].Replaces = ""
		}
	}
	return awaiting, nil
}

// storedRoutes holds the routes that apply in one repository.
type storedRoutes struct {
	byKey     map[string]verdicts.Entry
	byRequest map[string][]verdicts.Entry
}

func storedRoutesOf(s *index.Snapshot, repo string) storedRoutes {
	type key string
	return index.Derived(s, key(repo), func() storedRoutes {
		stored := storedRoutes{map[string]verdicts.Entry{}, map[string][]verdicts.Entry{}}
		for _, entry := range s.VerdictsFor(repo) {
			if entry.Route != "" {
				stored.byKey[entry.Route], stored.byRequest[entry.Request] = entry, append(stored.byRequest[entry.Request], entry)
			}
		}
		return stored
	})
}

// stale returns the route that a request had from an earlier listing of the same place, or an empty entry. It prefers a route whose
// pick is still listed.
func (r storedRoutes) stale(listing *Listing, inquiry verdicts.RouteInquiry) (found verdicts.Entry) {
	for _, entry := range r.byRequest[inquiry.Text()] {
		if entry.In == verdicts.StoredName(inquiry.In) && (listing.chosen(found.Pick) == nil || listing.chosen(entry.Pick) != nil) {
			found = entry
		}
	}
	return found
}

func (l *Listing) inquire(request string) verdicts.RouteInquiry {
	return verdicts.RouteInquiry{Request: request, Listing: l.Digest, In: l.Context.Name}
}

// Choice returns the name by which a judge picks the entry at an index. It tells an agent from a skill of the same name.
func (l *Listing) Choice(at int) string {
	entry := l.Entries[at]
	if first := l.Named(entry.Name); first.Kind != entry.Kind {
		return entry.Name + " (" + string(entry.Kind) + ")"
	}
	return entry.Name
}

// chosen returns the item that a stored route names, or nil.
func (l *Listing) chosen(name string) *model.Item {
	if item := l.Named(name); item != nil || name == "" {
		return item
	}
	for at, entry := range l.Entries {
		if verdicts.StoredName(l.Choice(at)) == name {
			return entry.Item
		}
	}
	return nil
}
