package source

import (
	"os"
	"slices"
)

// Current reports whether nothing that the trace recorded has changed, however old the trace is. To be quick, it lists only the
// folders whose stamps have changed.
func (t *Trace) Current(dir string) bool {
	// What could not be read then may be readable now, with the same stamp.
	if realPath(dir) != t.dir || len(t.failed) > 0 || t.FilesChanged() {
		return false
	}
	for _, l := range t.folders {
		// A file system without inode numbers may not keep a folder's time either.
		unchanged := l.stamp.inode != 0 && l.stamp == stampOf(os.Lstat(l.path))
		if l.failure != "" || !unchanged && !l.answersAs(list(l.path)) {
			return false
		}
	}
	return true
}

// Stale reports whether another reading could give another result. It lists
// every folder, and notes in touched those that differ at all.
func (t *Trace) Stale(touched map[string]bool) bool {
	stale := t.FilesChanged()
	for _, l := range t.folders {
		stale = t.ListingChanged(l.path, touched) || stale
	}
	return stale
}

// FilesChanged reports whether a file that was read has changed, or a path leads elsewhere.
func (t *Trace) FilesChanged() bool {
	for file := range t.files {
		if t.FileChanged(file) {
			return true
		}
	}
	for path, real := range t.realPaths {
		if realPath(path) != real {
			return true
		}
	}
	return false
}

// FileChanged reports whether a file that was read has another stamp now.
func (t *Trace) FileChanged(file string) bool {
	known, read := t.files[file]
	if !read || stampOf(os.Lstat(file)) == known {
		return false
	}
	// A file that was opened by the name of a link has its target's stamp.
	return known == stamp{} || stampOf(os.Stat(file)) != known
}

// ListingChanged reports whether a folder has gained or lost an entry that was
// asked for, or has gone. If it differs at all, that is noted in touched.
func (t *Trace) ListingChanged(dir string, touched map[string]bool) bool {
	name, known := t.listingAt(dir)
	if known == nil {
		return false
	}
	now := list(dir)
	if now.failure == known.failure && slices.Equal(now.entries, known.entries) {
		return false
	}
	touched[name] = true
	return !known.answersAs(now)
}
