package source

import (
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

// Trace records every file and folder that one reading looked at. While none of them changes, another reading gives the same result.
// Its methods take and return absolute paths.
type Trace struct {
	dir string
	// The keys of folders and failed are paths within the tree, and those of files are absolute paths.
	folders map[string]*listing
	files   map[string]stamp
	// failed holds the files that exist and could not be read.
	failed map[string]bool
	// realPaths maps absolute paths to where their links led.
	realPaths map[string]string
}

// Trace returns what was looked at. The tree must not be used after that.
func (t *Tree) Trace() *Trace {
	for _, asked := range t.workTrees.Range {
		if w := asked.(*git.WorkTree); w != nil {
			t.trace = t.trace.With(w.Inputs, t.opened)
		}
	}
	return t.trace
}

// record adds a file's stamp to the trace. It keeps the first stamp, so that a change during the reading is noticed later.
func (t *Tree) record(name string, info fs.FileInfo, err error) stamp {
	file, s := t.native(name), stampOf(info, err).readSince(time.Now())
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, seen := t.trace.files[file]; !seen {
		t.trace.files[file] = s
	}
	return s
}

// lstat looks at a file without following it, and records what it saw.
func (t *Tree) lstat(name string) (stamp, error) {
	if t.inGit(name) {
		return t.statCommitted(name)
	}
	info, err := os.Lstat(t.native(name))
	return t.record(name, info, err), err
}

// fail records that a file could not be read, and returns the cause.
func (t *Tree) fail(name string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.trace.failed[name] = true
	}
	return Cause(err)
}

// With returns a copy of the trace with more files, which were read without the tree. since is when reading them began.
func (t Trace) With(files []string, since time.Time) *Trace {
	t.files = maps.Clone(t.files)
	for _, file := range files {
		t.files[file] = stampOf(os.Lstat(file)).readSince(since)
	}
	return &t
}

// Folders returns the folders that hold all that was looked at, and whether each was listed.
func (t *Trace) Folders() map[string]bool {
	folders := make(map[string]bool, len(t.folders))
	for file, s := range t.files {
		if s != (stamp{}) {
			folders[filepath.Dir(file)] = false
		}
	}
	for _, l := range t.folders {
		folders[l.path] = true
	}
	return folders
}

// Subtree returns a folder, and the listed folders below it.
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

func (t *Trace) listingAt(dir string) (name string, l *listing) {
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

// Entries counts the names in all the folders.
func (t *Trace) Entries() (count int) {
	for _, l := range t.folders {
		count += len(l.entries)
	}
	return count
}
