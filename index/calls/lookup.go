package calls

import (
	"iter"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// folders yields the folders that hold file, from the nearest to ".".
func folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			cut := strings.LastIndexByte(file, '/')
			if cut <= 0 {
				yield(".")
				return
			}
			if file = file[:cut]; !yield(file) {
				return
			}
		}
	}
}

// holders looks a name up in a scope: a context, by its id, or a folder.
type holders func(scope string, at address) *model.Member

// pick returns the holder of a name in one scope. Where an agent and a skill
// both answer, the one that runs wins, and then the one that is not the caller.
func pick(holder holders, scope, name string, in space, from *model.Item) *model.Member {
	var best *model.Member
	for _, one := range [...]space{agents, skills, servers, plugins, agentFiles} {
		if in&one == 0 {
			continue
		}
		member := holder(scope, address{name: name, space: one})
		if member != nil && (best == nil || best.Item == from || !best.Status.Usable() && member.Status.Usable()) {
			best = member
		}
	}
	return best
}

// search returns the first usable holder of a name in the scopes, or failing
// that the first that does not load.
func search(holder holders, scopes iter.Seq[string], name string, in space, from *model.Item) *model.Member {
	name = strings.ToLower(name)
	var unusable *model.Member
	for scope := range scopes {
		switch member := pick(holder, scope, name, in, from); {
		case member == nil:
		case member.Status.Usable():
			return member
		case unusable == nil:
			unusable = member
		}
	}
	return unusable
}

// near finds a name among what loads with the item: its plugin or project.
func (d *directory) near(from *model.Item, name string, in space) *model.Member {
	holder := func(id string, at address) *model.Member { return d.contexts[id].holder(at) }
	return search(holder, func(yield func(string) bool) {
		for _, placement := range from.Placements {
			if !yield(placement.Context) {
				return
			}
		}
	}, name, in, from)
}

// far finds the copy whose path is nearest to the item's, in the repository.
func (d *directory) far(from *model.Item, name string, in space) *model.Member {
	holder := func(folder string, at address) *model.Member {
		at.folder = folder
		return d.below[at].member
	}
	return search(holder, folders(from.Path), name, in, from)
}

// find looks near the item, then in the whole repository.
func (d *directory) find(from *model.Item, name string, in space) *model.Member {
	if member := d.near(from, name, in); member != nil {
		return member
	}
	return d.far(from, name, in)
}

// atPath finds the item that a path in file points at. Authors write paths
// from the file's folder, the plugin's or the project's, so each is tried.
func (d *directory) atPath(file, written string) *model.Member {
	for folder := range folders(file) {
		if member := d.byPath[path.Join(folder, written)]; member != nil {
			return member
		}
	}
	return nil
}
