package reading

import (
	"cmp"
	"context"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// Open gives access to the repository's files, as far as the reading's audience may see them. The caller closes the tree.
func (r *Repo) Open() (*source.Tree, error) { return r.OpenFor(r.Origin.Audience) }

// OpenFor is Open for an output that goes to a wider audience than the reading does, such as a zip.
func (r *Repo) OpenFor(audience model.Audience) (*source.Tree, error) {
	o := r.Origin
	o.Audience = max(o.Audience, audience)
	tree, err := o.open(source.Earlier{})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(r.Exclusions.check(o.Audience), tree.Err()); err != nil {
		tree.Close()
		return nil, err
	}
	tree.Exclude(r.Exclusions.Lists...)
	return tree, nil
}

func (o Origin) open(earlier source.Earlier) (*source.Tree, error) {
	// Git need not be asked what is private: a clone holds only tracked files, and the home folder is read only if the user asks for
	// it.
	v := source.Visibility{Audience: o.Audience, AllShared: o.IsRemote() || o.ConfigDir != ""}
	if o.once != nil {
		v.Omit, v.Git = o.once.omit, &o.once.git
	}
	if o.side != nil {
		v.Files = o.side.files
	}
	return source.Reopen(o.Dir, v, earlier)
}

// Untracked counts the files that the reading leaves out only because git does not track them.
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
