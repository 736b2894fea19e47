// Package index reads repositories into an immutable Snapshot, answers
// questions about it, and with Live keeps it fresh and searchable.
package index

import (
	"context"
	"errors"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/internal/source"
)

// Options says what to read.
type Options struct {
	// Sources are folders, folders of repositories or git URLs. None means ".".
	Sources []string
	// User adds the home folder's extensions and its installed plugins.
	User bool
	// HideLocal leaves out personal *.local.* files, for a shared server.
	HideLocal bool
	// CacheDir holds the search index. Without one, each Live builds its own.
	CacheDir string
}

// Build reads every source once. It fails if one of them cannot be read.
func Build(ctx context.Context, options Options) (*Snapshot, error) {
	origins, err := options.origins()
	if err != nil {
		return nil, err
	}
	repos, errs := make([]*repo, len(origins)), make([]error, len(origins))
	var home *repo
	if options.User {
		if home, err = origins[0].read(nil); err != nil {
			return nil, err
		}
		repos[0] = home
	}
	parallel.Each(len(origins), func(i int) {
		if errs[i] = ctx.Err(); errs[i] == nil && repos[i] == nil {
			repos[i], errs[i] = origins[i].read(home)
		}
	})
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return newSnapshot(repos, nil), nil
}

// origins lists the repositories, with the home folder first if it is wanted.
func (o Options) origins() ([]origin, error) {
	arguments := o.Sources
	if len(arguments) == 0 {
		arguments = []string{"."}
	}
	sources, err := source.Expand(arguments)
	if err != nil {
		return nil, err
	}
	var origins []origin
	if o.User {
		dir, configDir, err := source.Home()
		if err != nil {
			return nil, err
		}
		origins = append(origins, origin{source.Source{Name: source.HomeName, Dir: dir}, configDir, o.HideLocal})
	}
	for _, s := range sources {
		origins = append(origins, origin{Source: s, hideLocal: o.HideLocal})
	}
	return origins, nil
}
