package reading

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// side is how a repository is read for one end of a change.
type side struct {
	source.View
	// exclude, unless nil, stands in for the excludes that the side states.
	exclude *[]string
	// withheld holds the excludes of today, where others are served. History must not show what they hide.
	withheld []string
}

// Sides reads a repository at two revisions. The second is the working tree if it has no commit.
// The excludes of the first apply to both, so that a change cannot hide itself from its review.
func (r *Repo) Sides(ctx context.Context, base, head model.Revision) (before, after *Repo, err error) {
	var unversioned git.Unversioned
	if head.Commit == "" {
		if unversioned, err = git.ListUnversioned(ctx, r.Dir); err != nil {
			return nil, nil, err
		}
	}
	sides, errs := make([]*Repo, 2), make([]error, 2)
	parallel.Each(2, func(i int) {
		next := &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout}
		next.Origin.side, sides[i] = &side{View: source.View{Unversioned: unversioned}}, next
		if r.Origin.HideLocal {
			next.Origin.side.withheld = r.Config.Exclude
		}
		if commit := []string{base.Commit, head.Commit}[i]; commit != "" {
			next.Origin.side.Commit, errs[i] = git.ListFiles(ctx, r.Dir, commit)
		}
		if errs[i] == nil {
			errs[i] = next.readSide()
		}
	})
	if before, after, err = sides[0], sides[1], cmp.Or(errs[0], errs[1], ctx.Err()); err != nil {
		return nil, nil, err
	}
	if !slices.Equal(before.Config.Exclude, after.Config.Exclude) {
		after.Origin.side.exclude = &before.Config.Exclude
		err = after.readSide()
	}
	return before, after, err
}

func (r *Repo) readSide() (err error) {
	r.Content, _, err = (*Memory)(nil).read(r.Origin, nil)
	if files := r.Origin.side.Commit; err == nil && files != nil && files.Incomplete() {
		return errors.New(`this partial clone lacks some files of that commit. Run "git fetch --refetch --no-filter origin"`)
	}
	return err
}

// SameAs reports whether two readings say the same.
func (r *Repo) SameAs(other *Repo) bool { return r.equals(other.Content) }

// Open starts a look at the repository's files, without those that are hidden.
func (r *Repo) Open() (*source.Tree, error) {
	tree, err := r.Origin.open(source.Earlier{})
	if err == nil {
		r.Origin.hide(tree, r.Config.Exclude)
	}
	return tree, err
}

func (o Origin) open(earlier source.Earlier) (*source.Tree, error) {
	tree, err := source.Reopen(o.Dir, earlier)
	if err == nil && o.side != nil {
		tree.See(&o.side.View)
	}
	if err == nil {
		tree.Withhold(o.withheld)
	}
	return tree, err
}

func (o Origin) hide(tree *source.Tree, exclude []string) {
	if o.side != nil && o.side.exclude != nil {
		exclude = *o.side.exclude
	}
	if o.side != nil {
		exclude = slices.Concat(exclude, o.side.withheld) // the last pattern that matches decides
	}
	tree.Hide(exclude, o.HideLocal)
}
