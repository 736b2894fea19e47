package triggers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// nameFinder finds the items that a test names, and the context in which its request is made.
type nameFinder struct {
	*resolve.Catalog
	// members holds, for each context that was asked about, its skills, commands and agents by each of their names in lower case.
	members map[*model.Context]map[string][]*model.Member
}

func newNameFinder(catalog *resolve.Catalog) *nameFinder {
	return &nameFinder{Catalog: catalog, members: map[*model.Context]map[string][]*model.Member{}}
}

// named returns what a name stands for in a context. Items that load come before the others, and main names before aliases.
func (f *nameFinder) named(context *model.Context, name string) []*model.Member {
	if f.members[context] == nil {
		byName := map[string][]*model.Member{}
		for member := range context.All() {
			if member.Item.Kind.Callable() {
				for name := range resolve.NamesOf(member.Item.Kind, &member.Placement) {
					byName[strings.ToLower(name)] = append(byName[strings.ToLower(name)], member)
				}
			}
		}
		f.members[context] = byName
	}
	all := f.members[context][strings.ToLower(name)]
	all = preferring(all, func(m *model.Member) bool { return m.Status.Usable() })
	return preferring(all, func(m *model.Member) bool { return strings.EqualFold(m.Name, name) })
}

// preferring returns the values that pass a test, or all of them if none does.
func preferring[T any](all []T, test func(T) bool) []T {
	if !slices.ContainsFunc(all, test) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(value T) bool { return !test(value) })
}

// projectAt returns the context of a session that starts in a folder, or nil.
func (f *nameFinder) projectAt(folder string) (nearest *model.Context) {
	for _, c := range f.Contexts {
		if c.Type == model.ProjectContext && holds(c.Dir, folder) && (nearest == nil || holds(nearest.Dir, c.Dir)) {
			nearest = c
		}
	}
	return nearest
}

func holds(dir, name string) bool { return dir == "." || dir == name || source.Below(name, dir) }

// bind sets a test's context and ids. If a name stands for nothing, it returns that name.
func (f *nameFinder) bind(test *Test) (unknown string) {
	all := slices.Concat(test.Expect, test.Reject)
	context := f.projectAt(cmp.Or(test.Folder, "."))
	for _, c := range f.Contexts {
		if context == nil || test.Folder == "" && len(all) > 0 && f.named(context, all[0]) == nil {
			context = c
		}
	}
	if context == nil {
		return "nothing"
	}
	test.Context = context.ID
	for i, name := range all {
		ids := &test.ExpectIDs
		if i >= len(test.Expect) {
			ids = &test.RejectIDs
		}
		if f.named(context, name) == nil {
			return name
		}
		for _, member := range f.named(context, name) {
			*ids = append(*ids, member.Item.ID)
		}
	}
	return ""
}
