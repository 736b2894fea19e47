package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/resolve"
)

// homeState holds the catalog of the user's home folder, which the reading of every repository depends on. The catalog is nil without
// Options.User, and until the home folder has been read.
type homeState struct {
	catalog *resolve.Catalog
	// current is cancelled when a newer state replaces this one.
	current   context.Context
	supersede context.CancelFunc
}

func newHomeState(catalog *resolve.Catalog) *homeState {
	h := &homeState{catalog: catalog}
	h.current, h.supersede = context.WithCancel(context.Background())
	return h
}

// interrupt calls wait with a context that is also cancelled when the home folder changes.
func (h *homeState) interrupt(ctx context.Context, wait func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.current, cancel)()
	wait(ctx)
}
