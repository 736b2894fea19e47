package vet

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

// Candidate is a plugin, marketplace or skill that is not among the sources.
type Candidate struct {
	// Location is a folder, a zip file, or a git URL with an optional #ref.
	Location string
	// Plugin, if set, chooses one of its plugins.
	Plugin string
	// CacheDir keeps clones between runs. It may be empty.
	CacheDir string
}

// Answer reads the candidate and compares it with a snapshot of our sources.
func (c Candidate) Answer(ctx context.Context, ours *index.Snapshot) (Report, error) {
	name, dir, release, err := c.fetch(ctx)
	defer release()
	var repo *reading.Repo
	if err == nil {
		repo, err = reading.Candidate(name, dir)
	}
	if err != nil {
		return Report{}, fmt.Errorf("the candidate %s cannot be read: %w", c.Label(), source.Cause(err))
	}
	what, err := c.choose(ours.With([]*reading.Repo{repo}, nil), repo)
	if err != nil {
		return Report{}, err
	}
	return reportOn(what, ours)
}

// Label is the location without any credentials.
func (c Candidate) Label() string { return git.Redact(c.Location) }

// fetch gives a folder that holds the candidate until release is called. release is never nil.
func (c Candidate) fetch(ctx context.Context) (name, dir string, release func(), err error) {
	release = func() {}
	if remote, isRemote, err := git.ParseRemote(c.Location); isRemote {
		if err != nil {
			return "", "", release, err
		}
		clone, err := git.OpenClone(remote, c.CacheDir)
		if err != nil {
			return "", "", release, err
		}
		state := clone.Update(ctx)
		return path.Base(remote.Place()), state.Dir, clone.Close, state.Err
	}
	if dir, err = filepath.Abs(c.Location); err != nil {
		return "", "", release, err
	}
	info, err := os.Stat(dir)
	if err != nil || info.IsDir() {
		return filepath.Base(dir), dir, release, err
	}
	if !info.Mode().IsRegular() {
		return "", "", release, source.ErrSpecial
	}
	temporary, err := os.MkdirTemp("", "skillatlas-vet-")
	if err != nil {
		return "", "", release, err
	}
	top, err := unzip(ctx, dir, temporary)
	name = cmp.Or(top, strings.TrimSuffix(info.Name(), filepath.Ext(info.Name())))
	return name, filepath.Join(temporary, top), func() { _ = os.RemoveAll(temporary) }, err
}

// choose decides what would be installed: the named plugin, else the marketplace or plugin at the top, else all that the folder holds.
func (c Candidate) choose(s *index.Snapshot, repo *reading.Repo) (subject, error) {
	if c.Plugin != "" {
		plugin, err := Query{Plugin: c.Plugin}.find(s)
		if err != nil {
			return subject{}, cmp.Or(c.fromElsewhere(s), err)
		}
		return pluginSubject(s, plugin), nil
	}
	if len(s.Items) == 0 {
		return subject{}, fmt.Errorf("no plugin, marketplace or skill was found in %s, so nothing was vetted", c.Label())
	}
	all := subject{name: repo.Name, snapshot: s, repo: repo, contexts: s.Contexts}
	top := subject{name: repo.Name, snapshot: s, repo: repo}
	installed := map[string]bool{}
	for _, item := range s.Items {
		switch atTop := path.Dir(item.Path) == ".claude-plugin"; {
		case item.Kind == model.Marketplace:
			if all.marketplaces = append(all.marketplaces, item); atTop {
				top.name, top.marketplaces = item.Name, append(top.marketplaces, item)
			}
		case item.Kind == model.Plugin && atTop:
			if installed[item.Placements[0].Context] = true; top.marketplaces == nil {
				top.name = item.Name
			}
		}
	}
	for _, marketplace := range top.marketplaces {
		for _, entry := range cmp.Or(marketplace.Manifest, &model.Manifest{}).Entries {
			if plugin := s.Item(entry.Item); plugin != nil {
				installed[plugin.Placements[0].Context] = true
			}
		}
	}
	top.contexts = slices.DeleteFunc(slices.Clone(s.Contexts), func(c *model.Context) bool { return !installed[c.ID] })
	if len(installed) == 0 {
		return all, nil
	}
	top.tellsOfOthers = true
	return top, nil
}

// fromElsewhere returns an error if a marketplace offers the named plugin but does not hold its files.
func (c Candidate) fromElsewhere(s *index.Snapshot) error {
	for _, item := range s.Items {
		for _, entry := range cmp.Or(item.Manifest, &model.Manifest{}).Entries {
			if entry.Name == c.Plugin && entry.Item == "" {
				return fmt.Errorf("the files of %s are not in %s; vet its source, %s", c.Plugin, c.Label(), entry.Source)
			}
		}
	}
	return nil
}

// addOthers tells of the items that lie beside the subject and are not part of it.
func (b *builder) addOthers() {
	others := slices.DeleteFunc(slices.Clone(b.repo.Catalog.Items), func(item *model.Item) bool { return b.items[item] })
	if len(others) > 0 {
		b.claim(unread, others[0].Path, others[0].Line, "Left out, since installing does not load them: %s, starting here.",
			display.Counted(len(others), "other item"))
	}
}
