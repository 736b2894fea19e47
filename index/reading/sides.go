package reading

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// side holds the settings for reading a repository at the base or the head of a change.
type side struct {
	files *git.Files
	// instead, if set, replaces the excludes that this revision states.
	instead *Exclusions
	// today holds the excludes of the working tree. They apply on a shared server, so that old commits do not reveal what is now
	// hidden.
	today []source.Excludes
}

// adapt returns the exclusions that apply to a side, which may be nil.
func (s *side) adapt(stated Exclusions) Exclusions {
	if s == nil {
		return stated
	}
	if s.instead != nil {
		stated = *s.instead
	}
	stated.Lists = slices.Concat(stated.Lists, s.today)
	return stated
}

// Sides reads a repository at two revisions, as a team may see it. The second is the working tree if it has no commit.
// The excludes of the first apply to both, so that a change cannot hide itself from its review.
// Where a commit has a mistake in its excludes, those of today make up for it.
func (r *Repo) Sides(ctx context.Context, base, head git.Revision) (before, after *Repo, err error) {
	sides, errs := make([]*Repo, 2), make([]error, 2)
	parallel.Each(2, func(i int) {
		next := &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout}
		next.Origin.side, next.Origin.Audience, sides[i] = new(side), max(r.Origin.Audience, model.ForTeam), next
		if r.Exclusions.check(model.ForTeam) == nil {
			next.Origin.lastGood = &r.Exclusions
		}
		if r.Origin.Audience >= model.ForVisitors {
			next.Origin.side.today = r.Exclusions.Lists
		}
		if next.Origin.side.files, errs[i] = git.ListFiles(ctx, r.Dir, []string{base.Commit, head.Commit}[i]); errs[i] == nil {
			errs[i] = next.readSide()
		}
	})
	before, after, err = sides[0], sides[1], cmp.Or(errs[0], errs[1], ctx.Err())
	if err != nil {
		return nil, nil, err
	}
	if !reflect.DeepEqual(before.Exclusions.Lists, after.Exclusions.Lists) {
		after.Origin.side.instead = &before.Exclusions
		err = after.readSide()
	}
	return before, after, err
}

func (r *Repo) readSide() (err error) {
	r.Content, _, err = r.Origin.read(nil, resolve.Supply{}, source.Earlier{})
	if err == nil && r.Origin.side.files.Incomplete() {
		return errors.New(`this partial clone lacks some files of that commit. Run "git fetch --refetch --no-filter origin"`)
	}
	return err
}

// SameAs reports whether two readings have the same content.
func (r *Repo) SameAs(other *Repo) bool { return r.equals(other.Content) }
