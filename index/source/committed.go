package source

import (
	"io/fs"
	"os"
	"slices"
)

// listAnew lists a folder on disk, or as Visibility.Files has it.
func (t *Tree) listAnew(dir string) *listing {
	if t.listed == nil {
		return list(t.native(dir))
	}
	l, disk := &listing{}, &listing{}
	if t.listed.WorkingTree {
		disk = list(t.native(dir))
	}
	for _, file := range t.listed.In(dir) {
		if !file.OnDisk {
			l.entries = append(l.entries, Entry{file.Name, file.Mode.Type()})
		} else if at, found := slices.BinarySearchFunc(disk.entries, file.Name, compareName); found {
			l.entries = append(l.entries, disk.entries[at])
		}
	}
	return l
}

// inGit reports whether a path is read from git's objects, and not from the disk.
func (t *Tree) inGit(name string) bool {
	if t.listed == nil {
		return false
	}
	file, _ := t.listed.At(name)
	return !file.OnDisk
}

func (t *Tree) readCommitted(name string) ([]byte, error) {
	data, size, err := t.listed.Read(name, int64(limitFor(name)))
	if size > int64(limitFor(name)) {
		return nil, limitFor(name)
	}
	return data, err
}

func (t *Tree) statCommitted(name string) (stamp, error) {
	file, found := t.listed.At(name)
	if !found {
		return stamp{}, fs.ErrNotExist
	}
	_, size, _ := t.listed.Read(name, 0)
	return stamp{size: size, mode: file.Mode, tooNew: true}, nil
}

func (t *Tree) readlink(name string) (string, error) {
	if !t.inGit(name) {
		return os.Readlink(t.native(name))
	}
	target, err := t.readCommitted(name)
	return string(target), err
}
