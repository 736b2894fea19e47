package source

import (
	"os"
	"slices"
)

// Current reports whether all the files and folders that the trace recorded are unchanged, however old the trace is. To
// be quick, it lists only the folders whose metadata has changed.
func (t *Trace) Current(dir string) bool {
	// A file that could not be read before may be readable now even if its metadata is unchanged, so any such file makes
	// the trace outdated.
	if realPath(dir) != t.dir || len(t.failed) > 0 || t.FilesChanged() {
		return false
	}
	for _, l := range t.folders {
		// A file system without inode numbers may not update a folder's modification time either, so such a folder is always listed again.
		unchanged := l.stamp.inode != 0 && l.stamp == fileStampOf(os.Lstat(l.path))
		if l.failure != "" || !unchanged && !l.hasSameRequestedEntries(listFolderOnDisk(l.path)) {
			return false
		}
	}
	return true
}

// Stale reports whether reading the repository again could give a different result. It lists every folder, and adds to
// touched each folder whose entries have changed.
func (t *Trace) Stale(touched map[string]bool) bool {
	stale := t.FilesChanged()
	for _, l := range t.folders {
		stale = t.ListingChanged(l.path, touched) || stale
	}
	return stale
}

// FilesChanged reports whether a file that was read has changed, or a symbolic link now points elsewhere.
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

// FileChanged reports whether the size, times or other metadata of a file have changed since the file was read.
func (t *Trace) FileChanged(file string) bool {
	known, read := t.files[file]
	if !read || fileStampOf(os.Lstat(file)) == known {
		return false
	}
	// If the file was opened through a symbolic link, the recorded metadata is that of the link's target, so the target is compared.
	return known == fileStamp{} || fileStampOf(os.Stat(file)) != known
}

// ListingChanged reports whether a folder has disappeared, or has gained or lost an entry that the scan asked about. If
// any entry of the folder has changed, the folder is added to touched.
func (t *Trace) ListingChanged(dir string, touched map[string]bool) bool {
	name, known := t.listingAt(dir)
	if known == nil {
		return false
	}
	now := listFolderOnDisk(dir)
	if now.failure == known.failure && slices.Equal(now.entries, known.entries) {
		return false
	}
	touched[name] = true
	return !known.hasSameRequestedEntries(now)
}
