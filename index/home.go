package index

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/model"
)

// homeState is the personal catalog that repositories are read beside. Its
// catalog is nil without Options.User, and until the home folder is read.
type homeState struct {
	catalog *resolve.Catalog
	// current ends when a newer state takes over.
	current   context.Context
	supersede context.CancelFunc
}

func newHomeState(catalog *resolve.Catalog) *homeState {
	h := &homeState{catalog: catalog}
	h.current, h.supersede = context.WithCancel(context.Background())
	return h
}

// interrupt runs a wait, and cuts it short if the home folder changes.
func (h *homeState) interrupt(ctx context.Context, wait func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.current, cancel)()
	wait(ctx)
}

// beside fits a reading to a newer home folder without its files, so that it
// points at no personal item that is gone. It serves until the next reading,
// which for a failing source may be far off.
func (r *repo) beside(home *resolve.Catalog) *repo {
	if r.home == nil || r.home == home {
		return r
	}
	successors := map[string]*model.Item{}
	for _, item := range r.home.Items {
		successors[item.ID] = nil
	}
	for _, item := range home.Items {
		successors[item.ID] = item
	}
	gone := func(id string) bool {
		item, personal := successors[id]
		return personal && item == nil
	}

	next, fitted, catalog := *r, *r.content, *r.catalog
	next.content, fitted.catalog, catalog.Contexts = &fitted, &catalog, nil
	fitted.edges = slices.DeleteFunc(slices.Clone(r.edges), func(e model.Edge) bool { return gone(e.To) })
	fitted.findings = slices.DeleteFunc(slices.Clone(r.findings), func(f model.Finding) bool { return gone(f.Item) })
	for _, before := range r.catalog.Contexts {
		after := *before
		after.Members = nil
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
		catalog.Contexts = append(catalog.Contexts, &after)
	}
	return &next
}
