package source

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// clockTick is the coarsest step in which file systems in common use advance
// a file's time. A file read within it may change again and keep its stamp.
const clockTick = 20 * time.Millisecond

// stamp tells one state of a file from the next. The zero value is no file.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
	inode          uint64
}

func stampOf(info fs.FileInfo, err error) stamp {
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode(), inode(info)}
}

// Trace is all that one reading looked at, by absolute path. While none of it
// changes, another reading gives the same result.
type Trace struct {
	folders map[string]listing
	files   map[string]stamp
}

// Trace returns what has been looked at so far.
func (t *Tree) Trace() *Trace {
	t.mu.RLock()
	defer t.mu.RUnlock()
	trace := &Trace{folders: make(map[string]listing, len(t.listings)), files: maps.Clone(t.stamps)}
	for dir, listing := range t.listings {
		trace.folders[t.native(dir)] = listing
	}
	return trace
}

// settledStamp is the stamp of a file that is read from a moment on. If the
// file is about as new as that, the stamp matches nothing, so it is read once more.
func settledStamp(info fs.FileInfo, err error, since time.Time) stamp {
	s := stampOf(info, err)
	if err == nil && since.Sub(info.ModTime()) < clockTick && time.Until(info.ModTime()) < clockTick {
		s.size = -1
	}
	return s
}

// record keeps the first state seen, so that a change during the reading shows.
func (t *Tree) record(name string, info fs.FileInfo, err error) {
	file, s := t.native(name), settledStamp(info, err, time.Now())
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, seen := t.stamps[file]; !seen {
		t.stamps[file] = s
	}
}

// lstat looks at a file without following it, and records what it saw.
func (t *Tree) lstat(name string) (fs.FileInfo, error) {
	info, err := os.Lstat(t.native(name))
	t.record(name, info, err)
	return info, err
}

// Add makes one more file, read by other means since a moment, part of the trace.
func (t *Trace) Add(file string, since time.Time) {
	info, err := os.Lstat(file)
	t.files[file] = settledStamp(info, err, since)
}

// Folders lists the folders that hold all that was looked at.
func (t *Trace) Folders() []string {
	folders := slices.Collect(maps.Keys(t.folders))
	for file, stamp := range t.files {
		if _, listed := t.folders[filepath.Dir(file)]; !listed && stamp.modified != 0 {
			folders = append(folders, filepath.Dir(file))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Entries counts the names in all the folders.
func (t *Trace) Entries() (count int) {
	for _, listing := range t.folders {
		count += len(listing.entries)
	}
	return count
}

// Stale reports whether anything has changed since.
func (t *Trace) Stale() bool {
	for file := range t.files {
		if t.FileChanged(file) {
			return true
		}
	}
	for dir := range t.folders {
		if t.ListingChanged(dir) {
			return true
		}
	}
	return false
}

// Read reports whether a path is a file or folder that was read.
func (t *Trace) Read(path string) bool {
	_, isFile := t.files[path]
	_, isFolder := t.folders[path]
	return isFile || isFolder
}

// FileChanged reports whether a file that was read has another stamp now.
func (t *Trace) FileChanged(file string) bool {
	known, read := t.files[file]
	// A file that was opened by the name of a link has its target's stamp.
	return read && stampOf(os.Lstat(file)) != known && stampOf(os.Stat(file)) != known
}

// ListingChanged reports whether a folder that was read has gained or lost a name, or has gone.
func (t *Trace) ListingChanged(dir string) bool {
	known, listed := t.folders[dir]
	if !listed {
		return false
	}
	now := list(dir)
	return (now.err == nil) != (known.err == nil) || !slices.Equal(now.entries, known.entries)
}
