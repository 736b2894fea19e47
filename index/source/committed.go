package source

import (
	"io/fs"
	"os"
	"slices"
)

// listFolderUncached lists a folder without using the cache. The entries come from Visibility.Files if that is set, and
// otherwise from the disk.
func (t *Tree) listFolderUncached(dir string) *folderListing {
	if t.listed == nil {
		return listFolderOnDisk(t.absoluteOSPath(dir))
	}
	l, disk := &folderListing{}, &folderListing{}
	if t.listed.WorkingTree {
		disk = listFolderOnDisk(t.absoluteOSPath(dir))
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

// isReadFromGitObjects reports whether a path is read from git's objects, and not from the disk.
func (t *Tree) isReadFromGitObjects(name string) bool {
	if t.listed == nil {
		return false
	}
	file, _ := t.listed.At(name)
	return !file.OnDisk
}

func (t *Tree) readFileFromGit(name string) ([]byte, error) {
	data, size, err := t.listed.Read(name, int64(sizeLimitForFile(name)))
	if size > int64(sizeLimitForFile(name)) {
		return nil, sizeLimitForFile(name)
	}
	return data, err
}

func (t *Tree) statFileInGit(name string) (fileStamp, error) {
	file, found := t.listed.At(name)
	if !found {
		return fileStamp{}, fs.ErrNotExist
	}
	_, size, _ := t.listed.Read(name, 0)
	return fileStamp{size: size, mode: file.Mode, tooNew: true}, nil
}

func (t *Tree) readlink(name string) (string, error) {
	if link, found := t.visibility.Overlay.file(name); found && link.Mode.Type() == fs.ModeSymlink {
		return string(link.Data), nil
	}
	if !t.isReadFromGitObjects(name) {
		return os.Readlink(t.absoluteOSPath(name))
	}
	target, err := t.readFileFromGit(name)
	return string(target), err
}
