package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/resolve"
)

// homeCatalogState holds the personal extensions of the user's home folder, which are needed to read any repository. The
// catalog is nil without Options.User, and until the home folder has been read.
type homeCatalogState struct {
	catalog *resolve.Catalog
	// current is cancelled when a newer state replaces this one.
	current   context.Context
	supersede context.CancelFunc
}

func newHomeState(catalog *resolve.Catalog) *homeCatalogState {
	h := &homeCatalogState{catalog: catalog}
	h.current, h.supersede = context.WithCancel(context.Background())
	return h
}

// waitUnlessHomeChanges calls wait with a context that is also cancelled when the home folder changes.
func (h *homeCatalogState) waitUnlessHomeChanges(ctx context.Context, wait func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.current, cancel)()
	wait(ctx)
}
