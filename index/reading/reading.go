// Package reading runs the pipeline on one repository, from its files to its items, edges and findings. One result of that is called a
// reading.
package reading

import (
	"context"
	"errors"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Options is the part of index.Options that says which files to read.
type Options struct {
	Sources  []string
	User     bool
	Audience model.Audience
	Omit     []string
	SoleName string
	CacheDir string
	// Verdicts holds the entries of the --verdicts file.
	Verdicts []verdicts.Entry
}

// All reads every source once. It fails if one of them cannot be read.
func All(ctx context.Context, options Options) ([]*Repo, error) {
	sources, err := NewSourceList(options)
	if err != nil {
		return nil, err
	}
	origins := sources.Origins()
	repos := make([]*Repo, len(origins))
	var home *resolve.Catalog
	if options.User {
		repos[0], _ = origins[0].Unread().Reread(ctx, nil, nil)
		home = repos[0].Catalog
	}
	// The clones are kept until the repositories have been linked to each other's plugins, since that step may read the clones again.
	clones := make([]*git.Clone, len(origins))
	defer func() {
		for _, clone := range clones {
			if clone != nil {
				clone.Close()
			}
		}
	}()
	once := &singleRunCache{omit: map[string]bool{}}
	for _, file := range options.Omit {
		once.omit[file] = true
	}
	parallel.Each(len(origins), func(i int) {
		if repos[i] == nil && ctx.Err() == nil {
			origins[i].once = once
			repos[i], clones[i] = origins[i].readOnce(ctx, options.CacheDir, home)
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := joinReadErrors(repos); err != nil {
		return nil, err
	}
	return (&Joiner{Verdicts: options.Verdicts}).Join(repos, home), nil
}

func (o Origin) readOnce(ctx context.Context, cacheDir string, home *resolve.Catalog) (*Repo, *git.Clone) {
	r := o.Unread()
	if !o.IsRemote() {
		r, _ = r.Reread(ctx, home, nil)
		return r, nil
	}
	clone, err := git.OpenClone(o.Remote, cacheDir)
	if err != nil {
		return r.WithoutClone(err), nil
	}
	return r.ReadClone(ctx, clone.Update(ctx), home, nil), clone
}

// WithoutClone returns the repository with an error which says that there is no folder to clone the remote into.
func (r Repo) WithoutClone(err error) *Repo {
	r.Pending, r.Error = false, "source "+r.Name+" has no folder to be cloned into: "+err.Error()
	return &r
}

func joinReadErrors(repos []*Repo) error {
	var errs []error
	for _, r := range repos {
		if r.Error != "" {
			errs = append(errs, errors.New(r.Error))
		}
	}
	return errors.Join(errs...)
}

// Arguments returns the folders and URLs to read, or the current folder if the user named none.
func (o Options) Arguments() []string {
	if len(o.Sources) == 0 {
		return []string{"."}
	}
	return o.Sources
}
