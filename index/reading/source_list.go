package reading

import (
	"errors"
	"slices"

	"github.com/skillatlas/skillatlas/index/source"
)

// SourceList holds the repositories found for each folder or URL that the user named.
type SourceList struct {
	options Options
	home    []Origin
	found   [][]source.Source
}

// NewSourceList finds the repositories for each folder or URL that the user named, and fails if one of those sources cannot be read.
func NewSourceList(options Options) (*SourceList, error) {
	r := &SourceList{options: options, found: make([][]source.Source, len(options.Arguments()))}
	if options.User {
		dir, configDir, err := source.Home()
		if err != nil {
			return nil, err
		}
		r.home = []Origin{{Source: source.Source{Name: source.HomeName, Dir: dir}, ConfigDir: configDir, Audience: options.Audience}}
	}
	return r, r.Update()
}

// Update looks again for the repositories in each folder that the user named. A folder that cannot be read, or has
// become empty, keeps its previous repositories.
func (r *SourceList) Update() error {
	var errs []error
	for i, argument := range r.options.Arguments() {
		switch found, err := source.Expand(argument); {
		case err != nil:
			errs = append(errs, err)
		case source.Emptied(r.found[i], found):
		case r.found[i] == nil || r.found[i][0].Dir != "": // A bare repository must not turn into a folder while it is replaced.
			r.found[i] = found
		}
	}
	return errors.Join(errs...)
}

// Origins lists the repositories, with the home folder first if it is wanted.
func (r *SourceList) Origins() []Origin {
	origins := slices.Clone(r.home)
	for _, s := range source.Distinct(slices.Concat(r.found...)) {
		origins = append(origins, Origin{Source: s, Audience: r.options.Audience})
	}
	if len(origins) == 1 && r.options.SoleName != "" {
		origins[0].Name = r.options.SoleName
	}
	return origins
}
