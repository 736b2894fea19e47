package reading

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// WithHome updates a parsed repository after the user's home folder has changed, without reading any file, so that the
// repository refers to no personal item that is gone. The result is used until the repository is read again, which may
// take long if the source is failing.
func (r *Repo) WithHome(home *resolve.Catalog) *Repo {
	if r.home == nil || r.home == home {
		return r
	}
	return r.withNewerHomeItems(r.home, home)
}

// withNewerHomeItems returns a copy of the parsed repository that refers to the home folder's items in the newer catalog instead
// of those in the older catalog.
func (r *Repo) withNewerHomeItems(older, newer *resolve.Catalog) *Repo {
	successors := map[string]*model.Item{}
	for _, item := range older.Items {
		successors[item.ID] = nil
	}
	for _, item := range newer.Items {
		successors[item.ID] = item
	}
	gone := func(id string) bool {
		item, known := successors[id]
		return known && item == nil
	}

	next, fitted, catalog := *r, *r.Content, *r.Catalog
	next.Content, fitted.Catalog, catalog.Contexts = &fitted, &catalog, nil
	fitted.Edges = slices.DeleteFunc(slices.Clone(r.Edges), func(e model.Edge) bool { return gone(e.To) })
	fitted.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f model.Finding) bool { return gone(f.Item) })
	refitted := map[*model.Context]*model.Context{}
	var refit func(*model.Context) *model.Context
	refit = func(before *model.Context) *model.Context {
		if before == nil || refitted[before] != nil {
			return refitted[before]
		}
		after := *before
		after.Members, after.Inherited = nil, refit(before.Inherited)
		for _, member := range before.Members {
			if gone(member.Winner) {
				member.Winner = ""
			}
			if item := successors[member.Item.ID]; item != nil {
				member.Item = item
			}
			if !gone(member.Item.ID) {
				after.Members = append(after.Members, member)
			}
		}
		refitted[before] = &after
		return &after
	}
	for _, context := range r.Catalog.Contexts {
		catalog.Contexts = append(catalog.Contexts, refit(context))
	}
	return &next
}
