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

// revisionSettings holds the settings for reading a repository at the base or the head of a change.
type revisionSettings struct {
	files *git.Files
	// instead, if set, replaces the exclude patterns in this revision's .skillatlas.yaml.
	instead *Exclusions
	// today holds the exclude patterns of the working tree. On a shared server they apply to old commits too, so that those
	// commits do not reveal files that are now hidden.
	today []source.Excludes
}

// effectiveExclusions returns the exclude patterns to use for one revision, given the patterns that the revision itself
// states. The receiver may be nil.
func (s *revisionSettings) effectiveExclusions(stated Exclusions) Exclusions {
	if s == nil {
		return stated
	}
	if s.instead != nil {
		stated = *s.instead
	}
	stated.Lists = slices.Concat(stated.Lists, s.today)
	return stated
}

// Sides reads a repository at the base and the head of a change, showing only what a team may see. A head without a
// commit means the working tree. The base's exclude patterns apply to both revisions, so that a change cannot hide
// itself from review. If a commit's exclude patterns have a mistake, the working tree's patterns are added.
func (r *Repo) Sides(ctx context.Context, base, head git.Revision) (before, after *Repo, err error) {
	sides, errs := make([]*Repo, 2), make([]error, 2)
	parallel.Each(2, func(i int) {
		next := &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout}
		next.Origin.side, next.Origin.Audience, sides[i] = new(revisionSettings), max(r.Origin.Audience, model.ForTeam), next
		if r.Exclusions.checkSafeForAudience(model.ForTeam) == nil {
			next.Origin.lastGood = &r.Exclusions
		}
		if r.Origin.Audience >= model.ForVisitors {
			next.Origin.side.today = r.Exclusions.Lists
		}
		if next.Origin.side.files, errs[i] = git.ListFiles(ctx, r.Dir, []string{base.Commit, head.Commit}[i]); errs[i] == nil {
			errs[i] = next.readAtRevision()
		}
	})
	before, after, err = sides[0], sides[1], cmp.Or(errs[0], errs[1], ctx.Err())
	if err != nil {
		return nil, nil, err
	}
	if !reflect.DeepEqual(before.Exclusions.Lists, after.Exclusions.Lists) {
		after.Origin.side.instead = &before.Exclusions
		err = after.readAtRevision()
	}
	return before, after, err
}

func (r *Repo) readAtRevision() (err error) {
	r.Content, _, err = r.Origin.readContent(nil, resolve.Supply{}, source.Earlier{})
	if err == nil && r.Origin.side.files.Incomplete() {
		return errors.New(`this partial clone lacks some files of that commit. Run "git fetch --refetch --no-filter origin"`)
	}
	return err
}

// SameAs reports whether two results of reading a repository have the same content.
func (r *Repo) SameAs(other *Repo) bool { return r.equals(other.Content) }

// ReadForTeam reads the repository again by itself, showing only what a team may see.
func (r *Repo) ReadForTeam() (*Repo, error) {
	team := &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout, dates: r.dates}
	team.Origin.Audience, team.Origin.once = max(r.Origin.Audience, model.ForTeam), nil
	var err error
	team.Content, _, err = team.Origin.readContent(nil, resolve.Supply{}, source.Earlier{})
	return team, err
}
