package index

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/reading"
)

// Item returns the item with an id, or nil.
func (s *Snapshot) Item(id string) *model.Item { return s.items[id] }

// Ref returns the short form of the item with an id, as lists show it, or nil.
func (s *Snapshot) Ref(id string) *model.Ref {
	if item := s.items[id]; item != nil {
		return new(item.Ref())
	}
	return nil
}

// ItemAt returns the first item that a repository's file holds, or nil.
func (s *Snapshot) ItemAt(repo, file string) *model.Item {
	if r := s.repos[repo]; r != nil {
		items := r.Catalog.Items
		if at, found := slices.BinarySearchFunc(items, file,
			func(it *model.Item, file string) int { return strings.Compare(it.Path, file) }); found {
			return items[at]
		}
	}
	return nil
}

// IsAt reports whether a path names the item's file. The path may be relative to the repository, start with the repository's name, or
// be absolute.
func (s *Snapshot) IsAt(item *model.Item, name string) bool {
	above, found := strings.CutSuffix(name, item.Path)
	return found && (above == "" || above == "./" || above == item.Repo+"/" || above == filepath.ToSlash(s.repos[item.Repo].Dir)+"/")
}

// FamilyOrSelf returns the id of the group of copies (the family) that an item belongs to, or the item's own id if the item has no copies.
func (s *Snapshot) FamilyOrSelf(id string) string {
	if family := s.families[id]; family != nil {
		return family.ID
	}
	return id
}

// Repo returns what was read from the repository with the given name, or nil.
func (s *Snapshot) Repo(name string) *reading.Repo { return s.repos[name] }

// Context returns the context (a project, plugin or collection whose items load together) with the given id, or nil.
func (s *Snapshot) Context(id string) *model.Context { return s.contexts[id] }

// FamilyOf returns the set of copies that an item is in, or nil.
func (s *Snapshot) FamilyOf(id string) *model.Family { return s.families[id] }

// Abbreviations returns the abbreviations that the repositories define in .skillatlas.yaml, with their long forms.
func (s *Snapshot) Abbreviations() map[string]string { return s.abbreviations }

// Graph returns the call graph, which finds the edges into and out of an item.
func (s *Snapshot) Graph() *calls.Graph { return s.graph() }

// Analysis returns the overlap analysis, which can compare any two descriptions.
func (s *Snapshot) Analysis() *overlap.Analysis { return s.analysis }

// Broad returns how many other items an item competes with for requests, if the item's description is too broad. Otherwise it returns 0.
func (s *Snapshot) Broad(id string) int { return s.broad()[id] }

// Handoff returns the call by which the item front, a thin wrapper, passes its work to the item core. It returns nil if
// there is no such call.
func (s *Snapshot) Handoff(front, core string) *model.Edge { return s.handoffs[front][core] }

// ByName lists the items by kind, then by name.
func (s *Snapshot) ByName() []*model.Item { return s.byName() }

// Audience returns who may see this snapshot, which decides what is hidden. Before any source is read it returns the
// public, the strictest audience.
func (s *Snapshot) Audience() model.Audience {
	for _, r := range s.repos {
		return r.Origin.Audience
	}
	return model.ForPublic
}

// Untracked counts the files that are missing from a snapshot made for the public only because git does not track them.
func (s *Snapshot) Untracked(ctx context.Context) (total int, err error) {
	for _, r := range s.repos {
		count, err := r.Untracked(ctx)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
