package triggers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// nameFinder finds the items that a test names, and the context in which its request is made.
type nameFinder struct {
	*resolve.Catalog
	// members holds, for each context that was asked about, its skills, commands and agents by each of their names in lower case.
	members map[*model.Context]map[string][]*model.Member
	// skillsAt holds the skills by their folder, and skillFolders holds the last part of each such folder.
	skillsAt     map[string]*model.Item
	skillFolders map[string]bool
	// chosen holds the results of contextFor, by file, folder and subject.
	chosen map[[3]string]*model.Context
}

func newNameFinder(catalog *resolve.Catalog) *nameFinder {
	f := &nameFinder{
		Catalog: catalog, members: map[*model.Context]map[string][]*model.Member{}, chosen: map[[3]string]*model.Context{},
		skillsAt: map[string]*model.Item{}, skillFolders: map[string]bool{},
	}
	for _, item := range catalog.Items {
		if dir := path.Dir(item.Path); item.Kind == model.Skill {
			f.skillsAt[dir], f.skillFolders[path.Base(dir)] = item, true
		}
	}
	return f
}

// isOfSkill reports whether a folder is a skill's own, or is named after one.
func (f *nameFinder) isOfSkill(dir string) bool { return f.skillFolders[path.Base(dir)] }

// skillOf returns the name of the skill that a file of tests belongs to, or "".
func (f *nameFinder) skillOf(file string) string {
	for dir := file; dir != "."; {
		if dir = path.Dir(dir); f.skillsAt[dir] != nil {
			return f.skillsAt[dir].Name
		}
	}
	for _, folder := range slices.Backward(strings.Split(path.Dir(file), "/")) {
		if f.skillFolders[folder] {
			return folder
		}
	}
	if all := f.skillsOfPlugin(file); len(all) == 1 {
		return all[0]
	}
	return ""
}

// skillsOfPlugin names the skills and commands that Claude can choose in the innermost plugin around a file.
func (f *nameFinder) skillsOfPlugin(file string) (names []string) {
	var plugin *model.Context
	for _, c := range f.Contexts {
		if c.Type == model.PluginContext && source.Below(file, c.Dir) && (plugin == nil || source.Below(c.Dir, plugin.Dir)) {
			plugin = c
		}
	}
	for member := range plugin.All() {
		if member.Item.Kind.Namespace() == model.Skill && member.Choosable() {
			names = append(names, member.Name)
		}
	}
	return names
}

// skillsAround names the skills of the plugin around a file, or else the one skill that the file belongs to.
func (f *nameFinder) skillsAround(file string) []string {
	if all := f.skillsOfPlugin(file); all != nil {
		return all
	}
	return strings.Fields(f.skillOf(file))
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

// contextFor returns the context in which a test's request is made, or nil. subject is the name that the test is mainly about, or "".
// A project wins over a plugin or collection with the same item, since the request meets more rivals there.
func (f *nameFinder) contextFor(test *Test, subject string) (best *model.Context) {
	key := [3]string{test.Path, test.Folder, subject}
	if known := f.chosen[key]; known != nil {
		return known
	}
	var highest []int
	for _, c := range f.Contexts {
		if test.Folder != "" && !source.Below(test.Folder, c.Dir) {
			continue
		}
		found, nearness := f.named(c, subject), 0
		if len(f.members[c]) == 0 {
			continue
		}
		for _, member := range found {
			nearness = max(nearness, sharedFolders(test.Path, member.Item.Path))
		}
		depth, isProject := sharedFolders(c.Dir, c.Dir), c.Type == model.ProjectContext
		loads := slices.ContainsFunc(found, func(m *model.Member) bool { return m.Status.Usable() })
		rank := []int{one(found != nil), nearness, one(loads), one(f.Aside[c.Dir] == ""), one(isProject), -depth, len(f.members[c])}
		if test.Folder != "" {
			rank = []int{depth, one(found != nil), one(isProject), len(f.members[c])}
		}
		if best == nil || slices.Compare(rank, highest) > 0 {
			best, highest = c, rank
		}
	}
	f.chosen[key] = best
	return best
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// sharedFolders counts the parts with which two paths both start.
func sharedFolders(a, b string) (count int) {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	for a != "." && count < min(len(x), len(y)) && x[count] == y[count] {
		count++
	}
	return count
}

// bind sets a test's context and ids, or says why the test cannot be run.
func (f *nameFinder) bind(test *Test, ofOutputs bool) mistake {
	isOwn := test.Path == File
	for _, names := range []*[]string{&test.Expect, &test.Reject} {
		if slices.Contains(*names, ownSkill) {
			if *names = []string{f.skillOf(test.Path)}; (*names)[0] == "" {
				return mistake{cause: "it names no skill, and lies in no folder of one"}
			}
		}
	}
	// In the formats of others, a test that rejects a skill is about that skill, and only hints at who answers instead.
	hints := !isOwn && len(test.Reject) > 0
	subjects := slices.Concat(test.Expect, test.Reject, []string{""})
	if hints {
		subjects = test.Reject
	}
	context := f.contextFor(test, subjects[0])
	if context == nil && subjects[0] == "" {
		return mistake{cause: "no skill, command or agent loads there"}
	} else if context == nil {
		return f.explainUnknown(subjects[0], isOwn)
	}
	if hints {
		test.Expect = slices.DeleteFunc(slices.Clone(test.Expect), func(name string) bool { return f.named(context, name) == nil })
	}
	test.Context = context.ID
	for i, name := range slices.Concat(test.Expect, test.Reject) {
		found := f.named(context, name)
		if found == nil {
			return f.explainUnknown(name, isOwn)
		}
		if ofOutputs && !slices.ContainsFunc(found, (*model.Member).Choosable) {
			return mistake{cause: "it tests the output of " + name + ", which Claude cannot start by itself"}
		}
		for _, member := range found {
			if i < len(test.Expect) {
				test.ExpectIDs = append(test.ExpectIDs, member.Item.ID)
			} else {
				test.RejectIDs = append(test.RejectIDs, member.Item.ID)
			}
		}
	}
	return mistake{}
}

// explainUnknown says why a name stands for nothing. That is a finding only if the item cannot be somewhere that was not read.
func (f *nameFinder) explainUnknown(name string, isOwn bool) mistake {
	m := mistake{cause: fmt.Sprintf("no skill, command or agent is named %q", name), rule: fault.UnknownInTest, subject: name}
	switch {
	case slices.ContainsFunc(f.Contexts, func(c *model.Context) bool { return f.named(c, name) != nil }):
		m.cause = fmt.Sprintf("%q does not load where the request is made", name)
	case vocab.IsBuiltin(model.Skill, name) || vocab.IsBuiltin(model.Agent, name):
		return mistake{cause: fmt.Sprintf("%q is built into Claude Code, and its description is not known", name)}
	case isOwn && slices.ContainsFunc(f.Contexts, func(c *model.Context) bool { return len(c.Absent) > 0 }):
		return mistake{cause: m.cause + ", unless in an enabled plugin that is not among the sources"}
	}
	return m
}
