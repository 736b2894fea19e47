package reading

import (
	"cmp"
	"context"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// Open gives access to those files of the repository that the intended audience may see. The caller must close the returned tree.
func (r *Repo) Open() (*source.Tree, error) { return r.OpenFor(r.Origin.Audience) }

// OpenFor is like Open, but for output that reaches a wider audience than the repository was read for, such as a zip archive.
func (r *Repo) OpenFor(audience model.Audience) (*source.Tree, error) {
	o := r.Origin
	o.Audience = max(o.Audience, audience)
	tree, err := o.openFileTree(source.Earlier{})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(r.Exclusions.checkSafeForAudience(o.Audience), tree.Err()); err != nil {
		tree.Close()
		return nil, err
	}
	tree.Exclude(r.Exclusions.Lists...)
	return tree, nil
}

func (o Origin) openFileTree(earlier source.Earlier) (*source.Tree, error) {
	// Git need not be asked what is private: a clone holds only tracked files, and the home folder is read only if the user asks for
	// it.
	v := source.Visibility{Audience: o.Audience, AllShared: o.IsRemote() || o.ConfigDir != "", Overlay: o.patch.Overlay()}
	if o.once != nil {
		v.Omit, v.Git = o.once.omit, &o.once.git
	}
	if o.side != nil {
		v.Files = o.side.files
	}
	if o.IsCandidate() {
		v.AllShared, v.Overlay = true, o.candidate.manifest
	}
	return source.Reopen(o.Dir, v, earlier)
}

// Untracked counts the files that were skipped only because git does not track them.
func (r *Repo) Untracked(ctx context.Context) (count int, err error) {
	if r.Dir == "" {
		return 0, nil
	}
	public, err := r.Open()
	if err != nil {
		return 0, err
	}
	defer public.Close()
	if !public.TracksOnly() {
		return 0, nil
	}
	team := *r
	team.Origin.Audience = model.ForTeam
	tree, err := team.Open()
	if err != nil {
		return 0, err
	}
	defer tree.Close()
	names, err := git.Untracked(ctx, r.Dir)
	for _, name := range names {
		if !tree.Excluded(name, false) {
			count++
		}
	}
	return count, err
}
