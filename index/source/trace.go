package source

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/skillatlas/skillatlas/index/git"
)

// Trace records every file and folder that one scan of a repository looked at. While none of those changes, another
// scan gives the same result. The methods take and return absolute paths.
type Trace struct {
	dir string
	// The keys of folders and failed are paths within the tree, and those of files are absolute paths.
	folders map[string]*folderListing
	files   map[string]fileStamp
	// failed holds the files that exist and could not be read.
	failed map[string]bool
	// realPaths maps absolute paths to where their links led.
	realPaths map[string]string
}

// Trace returns the record of every file and folder that was accessed through this tree. The tree must not be used afterwards.
func (t *Tree) Trace() *Trace {
	for _, asked := range t.workTrees.Range {
		if w := asked.(*git.WorkTree); w != nil {
			t.trace = t.trace.With(w.Inputs(context.Background()), t.opened)
		}
	}
	return t.trace
}

// recordFileStamp adds a file's size and times to the trace. If the file is already recorded, the first record is kept, so that
// a change during the scan is noticed later.
func (t *Tree) recordFileStamp(name string, info fs.FileInfo, err error) fileStamp {
	file, s := t.absoluteOSPath(name), fileStampOf(info, err).markIfTooRecent(time.Now())
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, seen := t.trace.files[file]; !seen {
		t.trace.files[file] = s
	}
	return s
}

// lstat looks at a file without following it, and records what it saw.
func (t *Tree) lstat(name string) (fileStamp, error) {
	switch file, found := t.visibility.Overlay.file(name); {
	case found:
		return fileStamp{size: int64(len(file.Data)), mode: file.Mode, tooNew: true}, nil
	case t.visibility.Overlay.removes(name):
		return fileStamp{}, fs.ErrNotExist
	case t.isReadFromGitObjects(name):
		return t.statFileInGit(name)
	}
	info, err := os.Lstat(t.absoluteOSPath(name))
	return t.recordFileStamp(name, info, err), err
}

// recordReadFailure records that a file could not be read, and returns the cause.
func (t *Tree) recordReadFailure(name string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.trace.failed[name] = true
	}
	return Cause(err)
}

// With returns a copy of the trace that also records the given files, which were read without the Tree. since is the
// time at which reading those files began.
func (t Trace) With(files []string, since time.Time) *Trace {
	t.files = maps.Clone(t.files)
	for _, file := range files {
		t.files[file] = fileStampOf(os.Lstat(file)).markIfTooRecent(since)
	}
	return &t
}

// Folders returns every folder that holds a file which the scan accessed, and says for each folder whether the scan listed its entries.
func (t *Trace) Folders() map[string]bool {
	folders := make(map[string]bool, len(t.folders))
	for file, s := range t.files {
		if s != (fileStamp{}) {
			folders[filepath.Dir(file)] = false
		}
	}
	for _, l := range t.folders {
		folders[l.path] = true
	}
	return folders
}

// Subtree returns a folder together with those of its subfolders that the scan listed.
func (t *Trace) Subtree(dir string) []string {
	dirs := []string{dir}
	if _, l := t.listingAt(dir); l != nil {
		for _, entry := range l.entries {
			if entry.Type.IsDir() {
				dirs = append(dirs, t.Subtree(filepath.Join(dir, entry.Name))...)
			}
		}
	}
	return dirs
}

func (t *Trace) listingAt(dir string) (name string, l *folderListing) {
	name, inside := strings.CutPrefix(dir, t.dir)
	if name = strings.TrimPrefix(filepath.ToSlash(name), "/"); name == "" {
		name = "."
	}
	l = t.folders[name]
	if !inside || l == nil || l.path != dir {
		return "", nil
	}
	return name, l
}

// Entries counts the files and subfolders in all the folders that the scan listed.
func (t *Trace) Entries() (count int) {
	for _, l := range t.folders {
		count += len(l.entries)
	}
	return count
}
