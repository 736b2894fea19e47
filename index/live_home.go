package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/resolve"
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
