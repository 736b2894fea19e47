// Package index reads repositories into an immutable Snapshot, answers
// questions about it, and with Live keeps it fresh and searchable.
package index

import (
	"context"
	"errors"
	"slices"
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
	sources, err := newRoster(options)
	if err != nil {
		return nil, err
	}
	origins := sources.origins()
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
	return r.readClone(ctx, clone.Update(ctx), home)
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

// roster holds the repositories that each argument stands for.
type roster struct {
	options Options
	home    []origin
	found   [][]source.Source
}

func newRoster(options Options) (*roster, error) {
	r := &roster{options: options, found: make([][]source.Source, len(options.arguments()))}
	if options.User {
		dir, configDir, err := source.Home()
		if err != nil {
			return nil, err
		}
		r.home = []origin{{source.Source{Name: source.HomeName, Dir: dir}, configDir, options.HideLocal}}
	}
	return r, r.update()
}

// update looks at the arguments again. One that cannot be read keeps what it had.
func (r *roster) update() error {
	var errs []error
	for i, argument := range r.options.arguments() {
		if found, err := source.Expand(argument); err != nil {
			errs = append(errs, err)
		} else if r.found[i] == nil || r.found[i][0].Dir != "" { // a bare repository stays one while it is replaced
			r.found[i] = found
		}
	}
	return errors.Join(errs...)
}

// origins lists the repositories, with the home folder first if it is wanted.
func (r *roster) origins() []origin {
	origins := slices.Clone(r.home)
	for _, s := range source.Distinct(slices.Concat(r.found...)) {
		origins = append(origins, origin{Source: s, hideLocal: r.options.HideLocal})
	}
	return origins
}

func (o Options) arguments() []string {
	if len(o.Sources) == 0 {
		return []string{"."}
	}
	return o.Sources
}
