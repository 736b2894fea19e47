package source

import (
	"bytes"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/git"
)

// ChangedSince lists the files and submodules at or below a path that differ from those of a commit's tree, whatever their line ends.
// Both trees must have Visibility.Files. It compares only those that among accepts, and lists excluded ones too.
func (t *Tree) ChangedSince(earlier *Tree, name string, among func(name string, file git.File) bool) (changed []string) {
	was, existed := earlier.listed.At(name)
	now, exists := t.listed.At(name)
	if isPrivatePath(name) {
		return nil
	}
	isLeaf := func(file git.File, found bool) bool { return found && (!file.Mode.IsDir() || file.IsSubmodule()) }
	if (isLeaf(was, existed) && among(name, was) || isLeaf(now, exists) && among(name, now)) && !t.sameAs(name, now, was) {
		changed = append(changed, name)
	}
	var below []string
	for _, file := range slices.Concat(earlier.listed.In(name), t.listed.In(name)) {
		below = append(below, file.Name)
	}
	slices.Sort(below)
	for _, child := range slices.Compact(below) {
		changed = append(changed, t.ChangedSince(earlier, Join(name, child), among)...)
	}
	return changed
}

func (t *Tree) sameAs(name string, now, was git.File) bool {
	if !now.OnDisk {
		return now.SameObject(was)
	}
	entry, found := t.Lookup(path.Dir(name), path.Base(name))
	if !found {
		return was.Name == ""
	}
	if entry.IsLink() {
		return was.Holds([]byte(t.Target(name)))
	}
	data, err := t.Read(name)
	if err != nil {
		return now.SameObject(was)
	}
	return was.Holds(data) || was.Holds(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
}
