package resolve

import (
	"iter"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// nameKey is the key of the indexes: a name in lower case, its namespace and, where it matters, a folder.
type nameKey struct {
	folder, name string
	namespace    Namespaces
}

// scopedIndex looks up a name from the viewpoint of one calling item. A lookup costs a few map reads, however many copies share the name.
type scopedIndex struct {
	contexts map[string]*nameScope
	// below holds, for each folder and name, the preferred item of that name anywhere below the folder.
	below  map[nameKey]*Claim
	byPath map[string]*model.Member
}

// nameScope holds the item names of one project or plugin, or the names that several projects inherit from one place.
type nameScope struct {
	inherited *nameScope
	claims    map[nameKey][]*Claim
	items     map[*model.Item]bool
}

func (d *Directory) indexByScope() *scopedIndex {
	n := len(d.items)
	index := &scopedIndex{map[string]*nameScope{}, make(map[nameKey]*Claim, 4*n), make(map[string]*model.Member, n)}
	scopes := map[*model.Context]*nameScope{}
	for _, context := range d.contexts {
		index.contexts[context.ID] = nameScopeOfContext(context, scopes)
	}
	for i := range d.claims {
		claim := &d.claims[i]
		at := nameKey{name: claim.Folded, namespace: claim.Namespace}
		switch {
		case !claim.Callable():
		case claim.part != nil:
			scopes[claim.part].claims[at] = append(scopes[claim.part].claims[at], claim)
		case claim.Item.ForOthers() && claim.Item.Kind != model.Skill:
			// Assistants share skills, but another assistant's agent or command is called only from its own folder.
		default:
			for at.folder = range Folders(claim.Path) {
				if held := index.below[at]; held == nil || claim.precedes(held) {
					index.below[at] = claim
				}
			}
		}
	}
	for _, item := range d.items {
		if !item.Kind.Callable() && item.Kind != model.Instructions && item.Kind != model.Rule {
			continue
		}
		for _, placement := range item.Placements {
			for _, file := range []string{placement.Path, item.Path} {
				if index.byPath[file] == nil {
					index.byPath[file] = &model.Member{Item: item, Placement: placement}
				}
			}
		}
	}
	return index
}

func nameScopeOfContext(context *model.Context, known map[*model.Context]*nameScope) *nameScope {
	if context == nil || known[context] != nil {
		return known[context]
	}
	s := &nameScope{nameScopeOfContext(context.Inherited, known), map[nameKey][]*Claim{}, map[*model.Item]bool{}}
	for i := range context.Members {
		s.items[context.Members[i].Item] = true
	}
	known[context] = s
	return s
}

// findMemberByName returns the preferred item with the given name, or nil.
func (s *nameScope) findMemberByName(at nameKey) *model.Member {
	var best *Claim
	for part := s; part != nil; part = part.inherited {
		for _, claim := range part.claims[at] {
			if (best == nil || claim.precedenceRank() < best.precedenceRank()) && !s.overridesInheritedItem(claim.Item, part) {
				best = claim
			}
		}
	}
	if best == nil {
		return nil
	}
	return best.Member
}

// overridesInheritedItem reports whether an item that is inherited from the scope part is also listed in a nearer
// scope, which then takes precedence.
func (s *nameScope) overridesInheritedItem(item *model.Item, part *nameScope) bool {
	return s != part && (s.items[item] || s.inherited.overridesInheritedItem(item, part))
}

// Folders yields the folders that hold file, from the nearest to ".".
func Folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			cut := strings.LastIndexByte(file, '/')
			if cut <= 0 {
				yield(".")
				return
			}
			file = file[:cut]
			if !yield(file) {
				return
			}
		}
	}
}

// scopeLookup looks a name up in a scope: a context, by its id, or a folder.
type scopeLookup func(scope string, at nameKey) *model.Member

// findBestMemberInScope returns the item with the given name in one scope. If both an agent and a skill have the name, an item
// that loads is preferred, and then an item other than the caller.
func findBestMemberInScope(holder scopeLookup, scope, name string, in Namespaces, from *model.Item) *model.Member {
	var best *model.Member
	for _, one := range [...]Namespaces{Agents, Skills, Servers, Plugins, AgentFiles} {
		if in&one == 0 {
			continue
		}
		member := holder(scope, nameKey{name: name, namespace: one})
		if member != nil && (best == nil || best.Item == from || !best.Status.Usable() && member.Status.Usable()) {
			best = member
		}
	}
	return best
}

// findFirstMemberInScopes searches the scopes in order, and returns the first usable item with the given name. If no such item is
// usable, it returns the first one that does not load.
func findFirstMemberInScopes(holder scopeLookup, scopes iter.Seq[string], name string, in Namespaces, from *model.Item) *model.Member {
	name = strings.ToLower(name)
	var unusable *model.Member
	for scope := range scopes {
		switch member := findBestMemberInScope(holder, scope, name, in, from); {
		case member == nil:
		case member.Status.Usable():
			return member
		case unusable == nil:
			unusable = member
		}
	}
	return unusable
}

// InContext looks up a name among the items that load together with the given item, in that item's plugin or project.
func (d *Directory) InContext(from *model.Item, name string, in Namespaces) *model.Member {
	holder := func(id string, at nameKey) *model.Member { return d.scoped().contexts[id].findMemberByName(at) }
	return findFirstMemberInScopes(holder, func(yield func(string) bool) {
		for _, placement := range from.Placements {
			if !yield(placement.Context) {
				return
			}
		}
	}, name, in, from)
}

// InRepository finds a name anywhere in the repository. Among several copies it takes the one whose path is nearest to the item's.
func (d *Directory) InRepository(from *model.Item, name string, in Namespaces) *model.Member {
	holder := func(folder string, at nameKey) *model.Member {
		at.folder = folder
		if claim := d.scoped().below[at]; claim != nil {
			return claim.Member
		}
		return nil
	}
	return findFirstMemberInScopes(holder, Folders(from.Path), name, in, from)
}

// Find looks up a name among the items that load together with the given item, and then in the whole repository.
func (d *Directory) Find(from *model.Item, name string, in Namespaces) *model.Member {
	if member := d.InContext(from, name, in); member != nil {
		return member
	}
	return d.InRepository(from, name, in)
}

// AtPath finds the item that a path in file points at. Authors write paths
// from the file's folder, the plugin's or the project's, so each is tried.
func (d *Directory) AtPath(file, written string) *model.Member {
	for folder := range Folders(file) {
		if member := d.scoped().byPath[path.Join(folder, written)]; member != nil {
			return member
		}
	}
	return nil
}

// ByPath finds the item at a path from the top of the repository, or returns nil.
func (d *Directory) ByPath(file string) *model.Member { return d.scoped().byPath[file] }

// precedes reports whether a claim is preferred to another in one folder. A fixture or a template never hides an item that is in use.
func (c *Claim) precedes(other *Claim) bool {
	if inUse := c.Item.Aside == ""; inUse != (other.Item.Aside == "") {
		return inUse
	}
	return c.precedenceRank() < other.precedenceRank()
}
