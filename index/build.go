// Package index reads repositories into an immutable Snapshot, answers
// questions about it, and with Live keeps it fresh and searchable.
package index

import (
	"context"
	"errors"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/internal/source"
)

// Options says what to read.
type Options struct {
	// Sources are folders, folders of repositories, or git URLs with an optional
	// #ref. None means ".".
	Sources []string
	// User adds the home folder's extensions and its installed plugins.
	User bool
	// HideLocal leaves out personal *.local.* files, for a shared server.
	HideLocal bool
	// CacheDir keeps clones and the search index between runs. It may be empty.
	CacheDir string

	// Follow makes a Live watch its folders, and fetch its URLs every Refresh
	// (DefaultRefresh, if zero). Poll makes it poll the folders instead.
	Follow  bool
	Refresh time.Duration
	Poll    bool
}

// DefaultRefresh is how often a git URL is fetched again.
const DefaultRefresh = 5 * time.Minute

// Build reads every source once. It fails if one of them cannot be read.
func Build(ctx context.Context, options Options) (*Snapshot, error) {
	origins, err := options.origins()
	if err != nil {
		return nil, err
	}
	repos := make([]*repo, len(origins))
	var home *resolve.Catalog
	if options.User {
		repos[0], _ = origins[0].unread().reread(ctx, nil)
		home = repos[0].catalog
	}
	parallel.Each(len(origins), func(i int) {
		if repos[i] == nil && ctx.Err() == nil {
			repos[i] = origins[i].readOnce(ctx, options.CacheDir, home)
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := failures(repos); err != nil {
		return nil, err
	}
	return newSnapshot(repos, nil), nil
}

func (o origin) readOnce(ctx context.Context, cacheDir string, home *resolve.Catalog) *repo {
	r := o.unread()
	if !o.isRemote() {
		r, _ = r.reread(ctx, home)
		return r
	}
	clone, err := git.OpenClone(o.Remote, cacheDir)
	if err != nil {
		return r.withoutClone(err)
	}
	defer clone.Close()
	return r.refetch(ctx, clone, home)
}

func (r repo) withoutClone(err error) *repo {
	r.Pending, r.Error = false, "source "+r.Name+" has no folder to be cloned into: "+err.Error()
	return &r
}

func failures(repos []*repo) error {
	var errs []error
	for _, r := range repos {
		if r.Error != "" {
			errs = append(errs, errors.New(r.Error))
		}
	}
	return errors.Join(errs...)
}

// origins lists the repositories, with the home folder first if it is wanted.
func (o Options) origins() ([]origin, error) {
	sources, err := source.Expand(o.arguments())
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

func (o Options) arguments() []string {
	if len(o.Sources) == 0 {
		return []string{"."}
	}
	return o.Sources
}
